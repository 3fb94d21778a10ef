#include <cuComplex.h>
#include <cuda/std/complex>

#include <cstddef>
#include <cstdio>

using Complex = cuda::std::complex<float>;

struct Sample {
  float time;
  Complex value;
};

template <class T>
__host__ __device__ void show(cuda::std::complex<T> z) { printf("(%.3f %.3f) ", double(z.real()), double(z.imag())); }

__host__ __device__ void show_all(float tiny, Sample sample) {
  const cuFloatComplex small = make_cuFloatComplex(3 * tiny, 4 * tiny), large = make_cuFloatComplex(3 / tiny, 4 / tiny);
  printf("%.3g %.3g %.3g ", cuCabsf(small), cuCabsf(large), cuCrealf(cuCdivf(small, small)));
  Complex z = sample.value;
  show(z * z + 1.f);
  show(-z / Complex(0, 2));
  show(cuda::std::conj(z));
  show(z *= 2.f);
  show(cuda::std::complex<double>(z) - 0.5);
  show(cuda::std::polar(2.f, 1.f));
  show(sqrt(z));
  printf("%.3f %d\n", cuda::std::abs(z), z == sample.value);
}

__global__ void on_device(float tiny, Sample sample) { show_all(tiny, sample); }

int main() {
  printf("%zu %zu %zu\n", sizeof(Sample), offsetof(Sample, value), alignof(cuda::std::complex<double>));
  show_all(1e-25f, {0, {3, 4}});
  fflush(stdout);
  on_device<<<1, 1>>>(1e-25f, {0, {3, 4}});
  return cudaDeviceSynchronize() != cudaSuccess;
}
