__global__ void lanes(unsigned* out) { asm("mov.u32 %0, %%lanemask_lt;" : "=r"(out[threadIdx.x])); }
