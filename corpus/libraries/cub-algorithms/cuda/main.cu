#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cuda_fp16.h>

#include <cstdio>

struct Add {
  template <class A, class B>
  __host__ __device__ auto operator()(A a, B b) const { return a + b; }
};

constexpr int COUNT = 9000;
struct Data {
  long long sizes[COUNT], offsets[COUNT];
  __half values[3], largest;
  int bounds[2];
  char arena[1 << 16];
};

int main() {
  Data* d;
  cudaMallocManaged(&d, sizeof *d);
  for (long long& size : d->sizes) size = 1 << 30;
  for (int i = 0; i < 3; ++i) d->values[i] = -2.f - i;
  d->bounds[0] = 0, d->bounds[1] = 3;

  size_t bytes = 0;
  cub::DeviceScan::ExclusiveScan(nullptr, bytes, d->sizes, d->offsets, Add(), 0, COUNT);
  cub::DeviceScan::ExclusiveScan(d->arena + 4, bytes, d->sizes, d->offsets, Add(), 0, COUNT, 0);
  using namespace cub;
  bytes = sizeof d->arena;
  DeviceSegmentedReduce::Max(d->arena, bytes, d->values, &d->largest, 1, d->bounds, d->bounds + 1);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  printf("%lld %g\n", d->offsets[COUNT - 1], __half2float(d->largest));
}
