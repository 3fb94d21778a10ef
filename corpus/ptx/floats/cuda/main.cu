__global__ void activate(float* values, unsigned* packed, double* wide) {
  float x = values[0];
  asm("fma.rz.ftz.f32 %0, %0, %1, 0.5;" : "+f"(x) : "f"(values[1]));
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(values[2]) : "f"(x));
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(packed[0]) : "f"(x), "f"(values[2]));
  asm("fma.rn.f16x2 %0, %1, %1, %1;" : "=r"(packed[1]) : "r"(packed[0]));
  asm("cvt.rni.f64.f64 %0, %0;" : "+d"(wide[0]));
  asm volatile("" : "+f"(x));
  if (x < 0) asm("trap;");
}
