#include <hip/hip_runtime.h>
#include <cstdio>
#include <vector>

template <int N> __global__ void count(int* total) { atomicAdd(total, N); }

int main() {
  std::vector<std::vector<std::vector<int> > > unused;
  int* total;
  hipMallocManaged(&total, sizeof(int));
  *total = 0;
  count<2> <<<1 << 1, 64 >> 1 >>>(total);
  hipDeviceSynchronize();
  std::printf("%d\n", *total);
}
