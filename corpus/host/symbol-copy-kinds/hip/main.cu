#include "hipify_support/symbol_copies.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__device__ int limit;

int read_limit(hipMemcpyKind kind) {
  int value = -1;
  hipMemcpyFromSymbol(&value, limit, sizeof value, 0, hipify_from_symbol(kind));
  return value;
}

int main() {
  int first = 5, second = 8, *device;
  hipMalloc(&device, sizeof second);
  hipMemcpy(device, &second, sizeof second, hipMemcpyHostToDevice);

  hipMemcpyToSymbol(limit, &first, sizeof first, 0, hipify_to_symbol(hipMemcpyDefault));
  printf("%d\n", read_limit(hipMemcpyDefault));
  hipMemcpyToSymbolAsync(limit, device, sizeof second, 0, hipify_to_symbol(hipMemcpyDefault), 0);
  printf("%d\n", read_limit(hipMemcpyDeviceToHost));
  hipMemcpyToSymbol(limit, &first, sizeof first, 0, hipMemcpyHostToDevice);
  printf("%d\n", read_limit(hipMemcpyDefault));
}
