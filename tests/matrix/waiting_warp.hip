// One warp multiplies while the registers of the other hold marks, which the compiler knows nothing of.
#include <cstdio>

#include "matrix_product.h"

using namespace hipify::matrix;

// Each of v0 to v47 in the inactive lanes. v48 has the lane's number there, and v49 is for a mark.
#define FOR_THE_OTHER_WARP(action)                                                                      \
  "s_not_b64 exec, exec\n v_mbcnt_lo_u32_b32 v48, -1, 0\n v_mbcnt_hi_u32_b32 v48, -1, v48\n"            \
  ".set n, 0\n .rept 48\n v_add_u32 v49, 0x7f800001 + 64 * n, v48\n" action "\n .set n, n + 1\n .endr\n" \
  "s_not_b64 exec, exec"

template <class Multiply>
__global__ void beside_marks(unsigned warp, unsigned* data, Multiply multiply) {
  if (threadIdx.x / 32 != warp) return;
  unsigned words[8];
  float sums[8] = {};
  for (int i = 0; i < 8; ++i) words[i] = data[i];
  unsigned long long changed = 0;
  asm volatile(FOR_THE_OTHER_WARP("v_mov_b32 v[n], v49") : "+v"(words[0]), "+v"(sums[0]), "+v"(sums[4]) : : "v49", "scc");
  multiply(sums, words);
  asm volatile(FOR_THE_OTHER_WARP("v_cmp_ne_u32 vcc, v[n], v49\n s_or_b64 %0, %0, vcc")
               : "+s"(changed), "+v"(sums[0]), "+v"(sums[4]) : : "v49", "vcc", "scc");
  data[8] = __builtin_popcountll(changed);
}

struct MmaSync {
  __device__ void operator()(float* sums, const unsigned* words) const { add_product<f16, f16, 2, 2>(sums, words, words + 4); }
};

struct Wmma {
  __device__ void operator()([[maybe_unused]] float* sums, [[maybe_unused]] const unsigned* words) const {
#ifdef __HIP_DEVICE_COMPILE__
    cores::Tile::add<f16>(sums, words, words + 4);
#endif
  }
};

int main() {
  unsigned* data;
  hipMallocManaged(&data, 9 * sizeof *data);
  for (unsigned warp = 0; warp < 2; ++warp) {
    beside_marks<<<1, 64>>>(warp, data, MmaSync());
    hipDeviceSynchronize();
    printf("%u ", data[8]);
    beside_marks<<<1, 64>>>(warp, data, Wmma());
    hipDeviceSynchronize();
    printf("%u ", data[8]);
  }
}
