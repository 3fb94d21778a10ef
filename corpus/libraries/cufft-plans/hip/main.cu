#include "hip/hip_runtime.h"
#include <hipfft/hipfft.h>

hipfftResult round_trip(hipfftComplex* signal, int n, hipStream_t stream) {
  hipfftHandle plan = 0;
  hipfftPlan1d(&plan, n, HIPFFT_C2C, 1);
  hipfftSetStream(plan, stream);
  hipfftExecC2C(plan, signal, signal, HIPFFT_FORWARD);
  hipfftExecC2C(plan, signal, signal, HIPFFT_BACKWARD);
  return hipfftDestroy(plan);
}
