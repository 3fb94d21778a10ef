#include "table.cu"

__global__ void fill_kernel(int* x) {
#include "body.inl"
}

void fill(int* x) { fill_kernel<<<1, 1>>>(x); }
