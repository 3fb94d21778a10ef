#ifndef PACKED_CUH
#define PACKED_CUH
#include <cuda_bf16.h>
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WARP_SIZE 32U
#define CEIL_DIV(M, N) (((M) + (N)-1) / (N))
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ >= 900
#define MIN_BLOCKS 2
#else
#define MIN_BLOCKS 1
#endif

typedef __nv_bfloat16 floatX;

inline void cuda_check(cudaError_t error, const char* file, int line) {
    if (error != cudaSuccess) {
        printf("%s:%d: %s\n", file, line, cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}
#define cudaCheck(err) (cuda_check(err, __FILE__, __LINE__))

template <class T>
struct alignas(16) Pack {
    static constexpr const size_t size = sizeof(int4) / sizeof(T);
    Pack() = default;
    __device__ explicit Pack(int4 bits) { memcpy(&items, &bits, sizeof(bits)); }
    __device__ T& operator[](int i) { return items[i]; }
    __device__ int4 bits() const {
        int4 all;
        memcpy(&all, &items, sizeof(all));
        return all;
    }
    T items[size];
};
typedef Pack<floatX> x128;

template <class T>
__device__ Pack<T> load_streaming(const T* at) { return Pack<T>{__ldcs(reinterpret_cast<const int4*>(at))}; }
template <class T>
__device__ void store_streaming(T* at, Pack<T> value) { __stcs(reinterpret_cast<int4*>(at), value.bits()); }

__device__ inline float warpSum(float v) {
    for (int offset = 16; offset > 0; offset /= 2) v += __shfl_xor_sync(0xFFFFFFFF, v, offset);
    return v;
}
__device__ inline float warpMax(float v) {
    for (int offset = 16; offset > 0; offset /= 2) v = fmaxf(v, __shfl_xor_sync(0xFFFFFFFF, v, offset));
    return v;
}
using reduction_t = float (*)(float);
template <reduction_t reduce>
__device__ inline float blockReduce(float v, float neutral = 0.0f) {
    __shared__ float partial[WARP_SIZE];
    const int lane = threadIdx.x % WARP_SIZE, warp = threadIdx.x / WARP_SIZE;
    v = reduce(v);
    if (lane == 0) partial[warp] = v;
    __syncthreads();
    return reduce(lane < blockDim.x / WARP_SIZE ? partial[lane] : neutral);
}
#endif
