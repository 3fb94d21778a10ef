unsigned long long ticks() {
  unsigned low = 0, high = 0;
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
  asm volatile("rdtsc" : "=a"(low), "=d"(high));
#elif defined(__arm__)
  asm volatile("vadd.f32 d0, d1, d2");
#elif defined(__riscv)
  asm volatile("fence.i");
#elif defined(__powerpc__)
  asm volatile("trap");
#endif
  return (unsigned long long)high << 32 | low;
}

// A RISC-V core's instruction, whose name is also one of PTX's.
#define SET_MASK(number, value) asm volatile("mov.m.x m" #number ", zero, %0" ::"n"(value))

__global__ void wait(int* flag) {
  asm volatile("" ::: "memory");
#ifdef __HIP_PLATFORM_AMD__
  asm volatile("s_nop 0");
#endif
  *flag = 1;
}
