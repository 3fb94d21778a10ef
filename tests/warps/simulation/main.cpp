// Prints what the translated probes return, in the format of the recording: main WIDTH [PREFIX]
#include <hip/hip_runtime.h>
#include <stdlib.h>

struct Counter {
  unsigned& value;
  explicit Counter(unsigned& value) : value(value) {}
  unsigned load() const { return value; }
  unsigned fetch_add(unsigned step) const { return (value += step) - step; }
  bool compare_exchange_weak(unsigned& expected, unsigned wanted) const {
    return __atomic_compare_exchange_n(&value, &expected, wanted, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  }
};

#include "probes.cuh"

static const Probe* probe;
static Input* inputs;
static Word* results;

int main(int count, char** arguments) {
  const unsigned width = atoi(arguments[1]);
  const auto launch = [&](const Probe& chosen, const Scenario& scenario, Input* in, Word* out) {
    probe = &chosen, inputs = in, results = out;
    simulate(dim3(scenario.x, scenario.y, scenario.z), width, [] { probe->kernel(inputs, results); });
  };
  print_results(ALL_PROBES, count > 2 ? arguments[2] : "", launch);
}
