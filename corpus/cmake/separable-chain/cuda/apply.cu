__device__ int twice(int x);

__global__ void apply_kernel(int* x) { x[0] = twice(x[0]); }

void apply(int* x) { apply_kernel<<<1, 1>>>(x); }
