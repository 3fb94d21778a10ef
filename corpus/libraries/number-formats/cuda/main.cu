#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <math_constants.h>
#include <cstdio>

int main() {
  const cuComplex z = cuCmulf(make_cuComplex(0, 2), make_cuComplex(0, CUDART_PI_F));
  const nv_bfloat16 coarse = __float2bfloat16(cuCrealf(z));
  const __nv_fp8_e4m3 coarser(cuCrealf(z));
  std::printf("%g %g %x\n", cuCrealf(z), __bfloat162float(coarse), coarser.__x);
}
