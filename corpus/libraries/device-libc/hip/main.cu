#include "hipify_support/device_libc.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>

__global__ void greet() {
  char* text = static_cast<char*>(std::malloc(4));
  std::memset(text, 0, 4);
  std::memcpy(text, "gpu", 3);
  std::printf("%s\n", text);
  std::free(text);
}

int main() {
  greet<<<1, 1>>>();
  return hipDeviceSynchronize();
}
