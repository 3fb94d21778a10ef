#include <cufft.h>

cufftResult round_trip(cufftComplex* signal, int n, cudaStream_t stream) {
  cufftHandle plan = 0;
  cufftPlan1d(&plan, n, CUFFT_C2C, 1);
  cufftSetStream(plan, stream);
  cufftExecC2C(plan, signal, signal, CUFFT_FORWARD);
  cufftExecC2C(plan, signal, signal, CUFFT_INVERSE);
  return cufftDestroy(plan);
}
