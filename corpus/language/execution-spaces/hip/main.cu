#include "hipify_support/execution_spaces.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include "shapes.h"

int HIPIFY_ALSO_DEVICE HIPIFY_ALSO_HOST Square::area() const { return side * side; }
__host__ __device__ int Square::perimeter() const { return 4 * side; }
int Square::on_host() const { return side; }
__host__ __device__ int twice(int x) { return 2 * x; }

template <class T>
__host__ __device__ T next(T x) { return x; }
template <>
int HIPIFY_ALSO_DEVICE HIPIFY_ALSO_HOST next<int>(int x) { return x + 1; }

__global__ void measure(int* out, Square square) { *out = next(twice(square.area())); }

int main() {
  int* out;
  hipMallocManaged(&out, sizeof *out);
  measure<<<1, 1>>>(out, Square{3});
  hipDeviceSynchronize();
  printf("%d %d\n", *out, Square{3}.perimeter());
}
