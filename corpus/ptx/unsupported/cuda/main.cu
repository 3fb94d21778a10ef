#define LOAD(type, to, from) asm("ld.global." #type " %0, [%1];" : "=r"(to) : "l"(from))
#define INSTRUCTION asm volatile

__device__ unsigned with_carry(unsigned a) {
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(a));
  return a;
}

__global__ void tile(unsigned* out, unsigned long long* time) {
  asm volatile("add.cc.u32 %0, %0, 1;" : "+r"(out[0]));
  asm volatile("ldmatrix.sync.aligned.m16n16.x1.trans.shared.b8 {%0}, [%1];" : "=r"(out[1]) : "r"(with_carry(0)));
  asm volatile("bar.sync 1, 64;");
  asm volatile("mov.u64 %0, %%gridid;" : "=l"(*time));
  asm volatile("{ again: sub.u32 %0, %0, 1; bra again; }" : "+r"(out[2]));
  asm volatile("exit;");
  INSTRUCTION("membar.gl;");
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("wgmma.fence.sync.aligned;");
#endif
}
