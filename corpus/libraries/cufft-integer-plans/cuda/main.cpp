#include <cufft.h>

cufftHandle cached = -1;
cufftHandle unset = 0;

void prepare(int size) {
  int plan;
  if (cached < 0 && size > 1) cufftPlan1d(&cached, size, CUFFT_C2C, 1);
  cufftCreate(&plan);
}
