// Prints what the untranslated probes return with CUDA's own headers on the model of PTX.
#include "ptx_model.h"

// These have a form for the host, so they come before __CUDACC__ is defined.
#include <cuda_fp16.h>

#include <cuda/std/functional>

#include "../probes/for_cuda.cuh"

#define __CUDACC__
#include "../probes/probes.cuh"

static const Probe* probe;
static Input* inputs;
static Word* results;

int main() {
  printf("# CUDA's headers on a model of PTX, not a GPU\n");
  print_results(ALL_PROBES, "", [](const Probe& chosen, const Scenario& scenario, Input* in, Word* out) {
    probe = &chosen, inputs = in, results = out;
    simulate(dim3(scenario.x, scenario.y, scenario.z), 32, [] { probe->kernel(inputs, results); });
  });
}
