#include <stdbool.h>
#include <array>
#include <stdexcept>

#ifdef __CUDA_ARCH__
#define GIVE_UP(text) __trap()
#else
#define GIVE_UP(text) throw std::logic_error(text)
#endif

struct Window {
  const float* first;
  explicit Window(const float* p) : first(p) {}
  __device__ Window(const Window& other) : first(other.first) {}
  float operator[] __device__(int index) const { return first[index]; }
};

template <class T> __host__ __device__ int weight(T value);
#ifdef __CUDA_ARCH__
template <> __device__ inline int weight(unsigned value) { return __clz(value); }
#endif

template <class T> struct Bits { __host__ __device__ static int count(T value); };
template <> __device__ inline int Bits<int>::count(int value) { return __popc(value); }

template <class T> __device__ int code(T value);
template <> __host__ __device__ inline int code(char value) { return value; }

__device__ void clip(signed char& level) { level = level < -100 ? -100 : level; }

template <int Width> __global__ void paint(Window window, char4* texels, _Bool is_clipped) {
  if (window[0] == 0) GIVE_UP("zero");
  auto pair = std::array{window[0], window[Width]};
  signed char* green = &texels->y;
  *green = pair.at(threadIdx.x);
  if (is_clipped) clip(texels[1].x);
}

template <int N> struct Shape { static const int width = N; };

template <int N> struct Painter : Shape<N> {
  void run(Window& window, char4* texels, int rows) {
#ifdef __NVCC__
    static_assert(!__nv_is_extended_device_lambda_closure_type(Window), "the host calls it too");
#endif
    paint<this->width><<<{2, 2}, {8, rows, 1}>>>(window, texels, true);
  }
};

void run(Window& window, char4* texels) { Painter<3>().run(window, texels, 4); }
