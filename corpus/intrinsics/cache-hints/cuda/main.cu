#include <cstdio>

struct Pixel {
  unsigned char channel[4];
};

__device__ inline Pixel __ldcs(const Pixel* address) { return *address; }

__global__ void stream(int* out) {
  int4* rows = reinterpret_cast<int4*>(out);
  __stcs(rows, make_int4(1, 2, 3, 4));
  __stcg(rows + 1, __ldcs(rows));
  __stwt(out, __ldcv(out + 7) + __ldcg(out + 6) + __ldca(out + 1));
  __stwb(out + 1, __ldcs(reinterpret_cast<const Pixel*>(out)).channel[0]);
}

int main() {
  int* data;
  cudaMalloc(&data, 8 * sizeof(int));
  cudaMemset(data, 0, 8 * sizeof(int));
  stream<<<1, 1>>>(data);
  int result[8];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (int value : result) printf("%d\n", value);
}
