#pragma once
#include <cuda.h>
#include <cuda_fp16.h>
#include <cstdint>

#define CC_PASCAL 600
#define CC_DP4A 610
#define WARP_SIZE 32
#define QK 32
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= CC_PASCAL
#define FP16_AVAILABLE
#endif
#if CUDART_VERSION >= 11010
#define ASSUME(x) __builtin_assume(x)
#else
#define ASSUME(x)
#endif

typedef half weight_half;
typedef half2 weight_half2;
typedef struct {
    weight_half d;
    uint8_t qs[QK / 2];
} block_q4;
typedef struct {
    union {
        struct { weight_half d, s; } data;
        weight_half2 ds;
    };
    int8_t qs[QK];
} block_q8;
static_assert(sizeof(block_q4) == 18 && sizeof(block_q8) == 36, "wrong block size or padding");

static __device__ __forceinline__ int dot4(const int a, const int b, int c) {
#if __CUDA_ARCH__ >= CC_DP4A
    return __dp4a(a, b, c);
#else
    const int8_t *x = (const int8_t*)&a, *y = (const int8_t*)&b;
    return c + x[0] * y[0] + x[1] * y[1] + x[2] * y[2] + x[3] * y[3];
#endif
}

template <int width = WARP_SIZE>
static __device__ __forceinline__ half2 warp_reduce_sum(half2 a) {
#ifdef FP16_AVAILABLE
#pragma unroll
    for (int offset = width / 2; offset > 0; offset >>= 1) a = __hadd2(a, __shfl_xor_sync(0xffffffff, a, offset, width));
#else
    __trap();
#endif
    return a;
}

template <int width = WARP_SIZE>
static __device__ __forceinline__ int warp_reduce_max(int x) {
#if __CUDA_ARCH__ >= 800
    return __reduce_max_sync(0xffffffff, x);
#else
    for (int offset = width / 2; offset > 0; offset >>= 1) x = max(x, __shfl_xor_sync(0xffffffff, x, offset, width));
    return x;
#endif
}
