// The same functions on the host and in a kernel: division, conversions, 16-bit arithmetic, arrays, recursion and libm.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>

typedef unsigned long long Word;
typedef _Float16 Half;
typedef short Shorts __attribute__((ext_vector_type(4)));
typedef float Floats __attribute__((ext_vector_type(4)));
typedef Half Halves __attribute__((ext_vector_type(4)));
#define BOTH __host__ __device__

constexpr int EXACT = 26, FUNCTIONS = 17, THREADS = 1000;

struct Results {
  Word exact[EXACT];
  double doubles[FUNCTIONS], floats[FUNCTIONS];
};

template <class T>
BOTH Word bits(T value) {
  Word word = 0;
  __builtin_memcpy(&word, &value, sizeof value);
  return word;
}

BOTH __attribute__((noinline)) Word recurse(Word x, int depth) {
  return depth ? recurse(x * 3 + depth, depth - 1) ^ recurse(x >> 1, depth / 2) : x;
}

template <class T, int Count>
BOTH Word through_array(Word a, Word b) {
  T array[Count];
  for (int k = 0; k < Count; ++k) array[k] = a >> k;
  array[a % Count] += 77;
  return array[b % Count];
}

BOTH void compute_exact(Word a, Word b, double x, double y, Word* results) {
#pragma clang fp contract(off)
  const float f = x, g = y;
  const Shorts s = __builtin_bit_cast(Shorts, a), t = __builtin_bit_cast(Shorts, b);
  const Floats u = {f, g, f + 1, g - 2}, v = u.wzxy * u - u.yyzw;
  const Halves h = __builtin_convertvector(u, Halves), product = h * h.wzxy;
  const Halves mixed = {h.y > h.z ? h.w : -h.x, Half(h.w / h.y), Half(h.y - h.x), Half(s.w)};
  const Word all[EXACT] = {
      a / b,
      Word((long long)a % (long long)b),
      unsigned(a) / unsigned(b),
      Word(int(a) % int(b)),
      Word(short(a) / short(b)),
      Word((signed char)a * (unsigned char)b),
      Word((unsigned __int128)a * b >> 70),
      bits((s.wzxy >> (t & 15)) ^ (s & 127) * (t >> 8)),
      bits(__builtin_elementwise_add_sat(s, t.yxwz) ^ __builtin_elementwise_max(s, t)),
      through_array<unsigned, 40>(a, b),
      through_array<unsigned, 12>(b, a),
      through_array<short, 50>(a, b),
      through_array<signed char, 9>(a, b),
      recurse(a, a % 6),
      bits(x / y),
      bits(f / g),
      bits(sqrt(fabs(x))),
      bits(sqrtf(fabsf(f))),
      bits(float(a)),
      bits(double((long long)b)),
      Word((long long)(x * 1e12)),
      bits(fmaxf(fminf(f, g), -3) + floorf(g)),
      bits(v.xy),
      bits(v.zw),
      bits(product),
      bits(mixed),
  };
  for (int k = 0; k < EXACT; ++k) results[k] = all[k];
}

template <class T>
BOTH void call_library(T x, T y, double* results) {
  using namespace std;
  const T all[FUNCTIONS] = {sin(x),      cos(x * T(1e9)), tan(y),         exp(y),   log(fabs(x)), pow(fabs(x), y),
                            atan2(x, y), cbrt(x),         erf(y),         tanh(y),  asinh(x),     lgamma(fabs(x) + 3),
                            hypot(x, y), fmod(x, y),      log1p(fabs(y)), expm1(y), acos(y / 9)};
  for (int k = 0; k < FUNCTIONS; ++k) results[k] = all[k];
}

BOTH void compute(int thread, Results& results) {
  Word a = thread * 0x9e3779b97f4a7c15ull + 1;
  a ^= a >> 29;
  const Word b = (a * 0xbf58476d1ce4e5b9ull >> a % 50) | 1;
  const double x = (long long)a / 1e17, y = int(b) / 2.7e8;
  compute_exact(a, b, x, y, results.exact);
  call_library(x, y, results.doubles);
  call_library(float(x), float(y), results.floats);
}

__global__ void compute_all(Results* results) {
  const int thread = ((blockIdx.y * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  compute(thread, results[thread]);
}

int differences = 0;

void compare(const char* what, int thread, const double* kernel, const double* host, double tolerance) {
  for (int k = 0; k < FUNCTIONS; ++k)
    if (kernel[k] != host[k] && !(fabs(kernel[k] - host[k]) <= fabs(host[k]) * tolerance) && differences++ < 10)
      printf("%s %d of thread %d: %.17g, on the host %.17g\n", what, k, thread, kernel[k], host[k]);
}

int main() {
  Results* all;
  if (hipDeviceSetLimit(hipLimitStackSize, 8192) || hipMallocManaged(&all, THREADS * sizeof(Results))) return 1;
  compute_all<<<dim3(1, THREADS / 200), dim3(10, 4, 5)>>>(all);
  if (hipGetLastError() || hipDeviceSynchronize()) return 1;
  for (int thread = 0; thread < THREADS; ++thread) {
    Results host, &kernel = all[thread];
    compute(thread, host);
    for (int k = 0; k < EXACT; ++k)
      if (kernel.exact[k] != host.exact[k] && differences++ < 10)
        printf("exact %d of thread %d: %llx, on the host %llx\n", k, thread, kernel.exact[k], host.exact[k]);
    compare("double", thread, kernel.doubles, host.doubles, 1e-15);
    compare("float", thread, kernel.floats, host.floats, 6e-7);
  }
  printf("%d of %d values differ\n", differences, THREADS * (EXACT + 2 * FUNCTIONS));
}
