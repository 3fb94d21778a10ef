#include "hip/hip_runtime.h"
#include <cstdio>
#include "vector_math.h"

int main() {
  Body body = {make_float3(1, 2, 3)};
  body += -make_float3(0, 1, 1);
  float length = body.place * body.place;
  Complex i = make_float2(0, 1);
  printf("%g %g\n", length, (i * i).x);
}
