__global__ void stage(int* out) {
  extern __shared__ int dynamic[1];
  __device__ __shared__ int total;
  total = dynamic[0];
  *out = total;
}
