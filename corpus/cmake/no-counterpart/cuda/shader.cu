__global__ void shade_kernel(int* x) { x[0] += 1; }

void shade(int* x) { shade_kernel<<<1, 1>>>(x); }
