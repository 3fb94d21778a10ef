#include <cstdio>

__global__ void activate(float* values, unsigned* packed, double* wide) {
  float x = values[0];
  asm("fma.rz.ftz.f32 %0, %0, %1, 0.5;" : "+f"(x) : "f"(values[1]));
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(values[2]) : "f"(x));
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(packed[0]) : "f"(x), "f"(values[2]));
  asm("fma.rn.f16x2 %0, %1, %1, %1;" : "=r"(packed[1]) : "r"(packed[0]));
  asm("cvt.rni.f64.f64 %0, %0;" : "+d"(wide[0]));
  asm volatile("" : "+f"(x));
  if (x < 0) asm("trap;");
  values[3] = x;
}

int main() {
  double* wide;
  cudaMallocManaged(&wide, 32);
  float* values = reinterpret_cast<float*>(wide + 1);
  unsigned* packed = reinterpret_cast<unsigned*>(values + 4);
  wide[0] = 2.5, values[0] = 0.7f, values[1] = 1.3f;
  activate<<<1, 1>>>(values, packed, wide);
  cudaDeviceSynchronize();
  printf("%a %.4f %x %x %g\n", values[3], values[2], packed[0], packed[1], wide[0]);
}
