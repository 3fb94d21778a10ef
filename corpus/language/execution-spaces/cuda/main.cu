#include <cstdio>
#include "shapes.h"

int Square::area() const { return side * side; }
__host__ __device__ int Square::perimeter() const { return 4 * side; }
int Square::on_host() const { return side; }
__host__ __device__ int twice(int x) { return 2 * x; }

template <class T>
__host__ __device__ T next(T x) { return x; }
template <>
int next<int>(int x) { return x + 1; }

__global__ void measure(int* out, Square square) { *out = next(twice(square.area())); }

int main() {
  int* out;
  cudaMallocManaged(&out, sizeof *out);
  measure<<<1, 1>>>(out, Square{3});
  cudaDeviceSynchronize();
  printf("%d %d\n", *out, Square{3}.perimeter());
}
