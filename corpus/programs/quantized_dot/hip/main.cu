#include "hipify_support/device_properties.h"
#include "hipify_support/half_operators.h"
#include "hipify_support/simd.h"
#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <vector>
#include "blocks.cuh"

static __global__ void quantize(const int* __restrict__ x, void* __restrict__ vy) {
    const int i = blockDim.x * blockIdx.x + threadIdx.x;
    block_q8* y = (block_q8*)vy + i / QK;
    const float d = warp_reduce_max(abs(x[i])) > 127 ? 2.0f : 1.0f;
    const int8_t q = roundf(x[i] / d);
    y->qs[i % QK] = q;
    const half2 sums = warp_reduce_sum(make_half2(q & 7, 1.0f));
    if (i % QK > 0) return;
    reinterpret_cast<half&>(y->ds.x) = d;
    reinterpret_cast<half&>(y->ds.y) = __low2half(sums) + sums.y;
}

static __device__ __forceinline__ int int_from_b2(const void* x, const int& i) {
    const uint16_t* x16 = (const uint16_t*)x;
    return x16[2 * i] | x16[2 * i + 1] << 16;
}

template <int warps>
__launch_bounds__(warps * WARP_SIZE) static __global__ void mul_mat_vec(const block_q4* w, const block_q8* y, float* dst, int blocks) {
    const int row = blockIdx.x * warps + threadIdx.y, part = threadIdx.x % 4;
    ASSUME(part < 4);
    float sum = 0.0f;
    for (int b = threadIdx.x / 4; b < blocks; b += WARP_SIZE / 4) {
        const block_q4* q = &w[row * blocks + b];
        const int v = int_from_b2(q->qs, part);
        int dot = dot4(hipify::vsubss4(v & 0x0F0F0F0F, 0x08080808), ((const int*)y[b].qs)[part], 0);
        dot = dot4(hipify::vsub4((v >> 4) & 0x0F0F0F0F, 0x08080808), ((const int*)y[b].qs)[part + 4], dot);
        const float2 ds = __half22float2(y[b].ds);
        const float d = q->d;
        sum += d * (dot * ds.x + ds.y);
    }
    for (int mask = 16; mask > 0; mask >>= 1) sum += hipify_shfl_xor_sync(0xffffffff, sum, mask, 32);
    if (threadIdx.x == 0) dst[row] = sum;
}

int main() {
    constexpr int rows = 8, blocks = 12;
    hipDeviceProp_t prop;
    hipifyGetDeviceProperties(&prop, 0);
    if (100 * prop.major + 10 * prop.minor < CC_PASCAL) return puts("this GPU is too old");
    std::vector<int> x(blocks * QK);
    std::vector<block_q4> w(rows * blocks);
    for (size_t i = 0; i < x.size(); i++) x[i] = (int)(i * 37 % (i < 200 ? 201 : 401)) - (i < 200 ? 100 : 200);
    for (size_t b = 0; b < w.size(); b++) {
        w[b].d = __float2half(0.25f * (1 + b % 3));
        for (int j = 0; j < QK / 2; j++) w[b].qs[j] = b * 29 + j * 83;
    }
    int* dx; block_q4* dw; block_q8* dy; float *dst, result[rows];
    hipMalloc(&dx, x.size() * 4);
    hipMalloc(&dw, w.size() * sizeof(block_q4));
    hipMalloc(&dy, blocks * sizeof(block_q8));
    hipMalloc(&dst, sizeof result);
    hipMemcpyAsync(dx, x.data(), x.size() * 4, hipMemcpyHostToDevice, hipStreamPerThread);
    hipMemcpyAsync(dw, w.data(), w.size() * sizeof(block_q4), hipMemcpyHostToDevice, hipStreamPerThread);
    quantize<<<blocks / 4, 4 * QK, 0, hipStreamPerThread>>>(dx, dy);
    mul_mat_vec<4><<<rows / 4, dim3(prop.warpSize, 4), 0, hipStreamPerThread>>>(dw, dy, dst, blocks);
    hipMemcpyAsync(result, dst, sizeof result, hipMemcpyDeviceToHost, hipStreamPerThread);
    if (hipStreamSynchronize(hipStreamPerThread)) return 1;
    for (float r : result) printf("%.2f\n", r);
}
