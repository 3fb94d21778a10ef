#include "hipify_support/execution_spaces.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#include <cstdio>

#if defined(__HIPCC__) && defined(HIPIFY_CUDA_ARCH)
#define EITHER HIPIFY_ALSO_HOST __device__
#define BOTH __host__ __device__
#define TABLE __device__
#else
#define EITHER HIPIFY_ALSO_HOST HIPIFY_ALSO_DEVICE
#define BOTH HIPIFY_ALSO_HOST HIPIFY_ALSO_DEVICE inline
#define TABLE
#endif

TABLE const int primes[] = {2, 3, 5};

struct Point {
  EITHER Point() : x(1) {}
  BOTH int twice() const { return 2 * x; }
  int x;
};

#ifdef HIPIFY_CUDA_ARCH
__device__
#endif
HIPIFY_ALSO_HOST HIPIFY_ALSO_DEVICE int operator-(Point a, Point b) { return 7 * a.x - b.x; }

struct Camera {
  Camera() {}
  int span() const { return near - far; }
  Point near, far;
};

template <class T>
__global__ void measure(T* out, int at) { *out = Point().twice() + (Point() - Point()) + primes[at]; }

int main(int count, char**) {
  int* out;
  hipMallocManaged(&out, sizeof *out);
  measure<<<1, 1>>>(out, count);
  hipDeviceSynchronize();
  printf("%d %d %d\n", *out, Camera().span(), primes[count + 1]);
}
