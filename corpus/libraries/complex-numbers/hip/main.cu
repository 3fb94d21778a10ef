#include "hipify_support/complex_numbers.h"
#include "hipify_support/global_math.h"
#include "hipify_support/standard.h"
#include "hip/hip_runtime.h"
#include <hip/hip_complex.h>
#include "hipify_support/std_complex.h"

#include <cstddef>
#include <cstdio>

using Complex = hipify::standard::complex<float>;

struct Sample {
  float time;
  Complex value;
};

template <class T>
__host__ __device__ void show(hipify::standard::complex<T> z) { printf("(%.3f %.3f) ", double(z.real()), double(z.imag())); }

__host__ __device__ void show_all(float tiny, Sample sample) {
  const hipFloatComplex small = make_hipFloatComplex(3 * tiny, 4 * tiny), large = make_hipFloatComplex(3 / tiny, 4 / tiny);
  printf("%.3g %.3g %.3g ", hipifyCabsf(small), hipifyCabsf(large), hipCrealf(hipifyCdivf(small, small)));
  Complex z = sample.value;
  show(z * z + 1.f);
  show(-z / Complex(0, 2));
  show(hipify::standard::conj(z));
  show(z *= 2.f);
  show(hipify::standard::complex<double>(z) - 0.5);
  show(hipify::standard::polar(2.f, 1.f));
  show(sqrt(z));
  printf("%.3f %d\n", hipify::standard::abs(z), z == sample.value);
}

__global__ void on_device(float tiny, Sample sample) { show_all(tiny, sample); }

int main() {
  printf("%zu %zu %zu\n", sizeof(Sample), offsetof(Sample, value), alignof(hipify::standard::complex<double>));
  show_all(1e-25f, {0, {3, 4}});
  fflush(stdout);
  on_device<<<1, 1>>>(1e-25f, {0, {3, 4}});
  return hipDeviceSynchronize() != hipSuccess;
}
