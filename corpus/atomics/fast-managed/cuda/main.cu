__global__ void sum(double* total, const double* values) { atomicAdd(total, values[threadIdx.x]); }
