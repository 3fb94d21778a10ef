__global__ void smooth_kernel(int* x) { x[0] += 1; }

void smooth(int* x) { smooth_kernel<<<1, 1>>>(x); }
