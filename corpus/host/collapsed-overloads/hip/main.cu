#include "hipify_support/last_error.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include "driver_check.h"
#include "runtime_check.h"

template <class Status>
void print(Status status) { puts(describe(status)); }

int main() {
  hipError_t started = hipInit(0);
  puts(describe_driver(started));
  puts(describe_driver(hipInit(0)));
  puts(describe(hipGetLastError()));
  print(hipGetLastError());
}
