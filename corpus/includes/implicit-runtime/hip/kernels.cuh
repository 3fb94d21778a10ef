#pragma once
__global__ void fill(int* out) { out[threadIdx.x] = threadIdx.x + blockDim.x; }
