#define BOUNDED(threads) __launch_bounds__(threads, 2048 / (threads))

template <int A, int B>
struct Larger {
  static constexpr int value = A > B ? A : B;
};

__global__ void __launch_bounds__(256) one(int* out) { *out = 1; }
__global__ void __launch_bounds__(64, 8) two(int* out) { *out = 2; }
__global__ void __launch_bounds__((Larger<64, 128>::value), 4) nested(int* out) { *out = 3; }
__global__ void BOUNDED(512) from_macro(int* out) { *out = 4; }
