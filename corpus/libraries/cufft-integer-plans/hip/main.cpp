#include <stdint.h>
#include <hipfft/hipfft.h>

hipfftHandle cached = (hipfftHandle)(uintptr_t)(-1);
hipfftHandle unset = 0;

void prepare(int size) {
  int plan;
  if (cached < 0 && size > 1) hipfftPlan1d(&cached, size, HIPFFT_C2C, 1);
  hipfftCreate(&plan);
}
