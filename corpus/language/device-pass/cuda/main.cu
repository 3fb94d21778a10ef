#include <cstdio>

#if defined(__CUDACC__) && defined(__CUDA_ARCH__)
#define EITHER __device__
#define BOTH __host__ __device__
#define TABLE __device__
#else
#define EITHER
#define BOTH inline
#define TABLE
#endif

TABLE const int primes[] = {2, 3, 5};

struct Point {
  EITHER Point() : x(1) {}
  BOTH int twice() const { return 2 * x; }
  int x;
};

#ifdef __CUDA_ARCH__
__device__
#endif
int operator-(Point a, Point b) { return 7 * a.x - b.x; }

struct Camera {
  Camera() {}
  int span() const { return near - far; }
  Point near, far;
};

template <class T>
__global__ void measure(T* out, int at) { *out = Point().twice() + (Point() - Point()) + primes[at]; }

int main(int count, char**) {
  int* out;
  cudaMallocManaged(&out, sizeof *out);
  measure<<<1, 1>>>(out, count);
  cudaDeviceSynchronize();
  printf("%d %d %d\n", *out, Camera().span(), primes[count + 1]);
}
