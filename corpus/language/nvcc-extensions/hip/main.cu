#include "hipify_support/array_on_device.h"
#include "hipify_support/execution.h"
#include "hipify_support/execution_spaces.h"
#include "hipify_support/host_throw.h"
#include "hipify_support/integer.h"
#include "hipify_support/lambda_traits.h"
#include "hipify_support/lenient.h"
#include "hipify_support/vectors.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#include <stdbool.h>
#include <array>
#include <stdexcept>

#ifdef HIPIFY_CUDA_ARCH
#define GIVE_UP(text) hipify::trap()
#else
#define GIVE_UP(text) hipify::raise(std::logic_error(text))
#endif

struct Window {
  const float* first;
  explicit Window(const float* p) : first(p) {}
  __device__ HIPIFY_ALSO_HOST Window(const Window& other) : first(other.first) {}
  float __device__ operator[] (int index) const { return first[index]; }
};

template <class T> __host__ __device__ int weight(T value);
#ifdef HIPIFY_CUDA_ARCH
template <> __device__ inline int HIPIFY_ALSO_HOST weight(unsigned value) { return __clz(value); }
#endif

template <class T> struct Bits { __host__ __device__ static int count(T value); };
template <> __device__ inline int HIPIFY_ALSO_HOST Bits<int>::count(int value) { return hipify::popc(value); }

template <class T> __device__ int HIPIFY_ALSO_HOST code(T value);
template <> __host__ __device__ inline int code(char value) { return value; }

__device__ void clip(signed char& level) { level = level < -100 ? -100 : level; }

template <int Width> __global__ void paint(Window window, char4* texels, _Bool is_clipped) {
  if (window[0] == 0) GIVE_UP("zero");
  auto pair = std::array{window[0], window[Width]};
  signed char* green = &hipify::as_signed(texels->y);
  *green = pair.at(threadIdx.x);
  if (is_clipped) clip(hipify::as_signed(texels[1].x));
}

template <int N> struct Shape { static const int width = N; };

template <int N> struct Painter : Shape<N> {
  void run(Window& window, char4* texels, int rows) {
#ifdef __HIP__
    static_assert(!__nv_is_extended_device_lambda_closure_type(Window), "the host calls it too");
#endif
    paint<Painter::width><<<dim3{2, 2}, dim3{8, rows, 1}>>>(window, texels, true);
  }
};

void run(Window& window, char4* texels) { Painter<3>().run(window, texels, 4); }
