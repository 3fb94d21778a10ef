__device__ int table[2];
