#include "hipify_support/fp8.h"
#include "hip/hip_runtime.h"
#include <hip/hip_complex.h>
#include <hip/hip_bf16.h>
#include <hip/hip_fp8.h>
#include <hip/hip_math_constants.h>
#include <cstdio>

int main() {
  const hipComplex z = hipCmulf(make_hipComplex(0, 2), make_hipComplex(0, HIP_PI_F));
  const __hip_bfloat16 coarse = __float2bfloat16(hipCrealf(z));
  const hipify_fp8_e4m3 coarser(hipCrealf(z));
  std::printf("%g %g %x\n", hipCrealf(z), __bfloat162float(coarse), coarser.__x);
}
