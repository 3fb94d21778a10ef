#include <cstdio>

struct Counter {
  int count;
  __device__ Counter() : count(0) {}
};

struct Plain {
  int count;
  __device__ Plain() {}
};

__global__ void gather(int* out) {
  __shared__ dim3 origin;
  __shared__ Counter counters[2][4];
  __shared__ Plain plain;
  origin = dim3(5, 6);
  counters[1][3].count = plain.count = 7;
  *out = origin.y * counters[1][3].count + plain.count;
}

int main() {
  int* out;
  cudaMallocManaged(&out, sizeof *out);
  gather<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%d\n", *out);
}
