#include <algorithm>
#include <cstdio>
#include "warp_tools.cuh"

constexpr int kBits = 4, kRadix = 1 << kBits, kWarps = 6, kKeys = kWarps * kLanes;

__device__ inline uint32_t ordered(float f) { uint32_t u = __float_as_uint(f); return u ^ (-int32_t(u >> 31) | 0x80000000); }
__device__ inline float restored(uint32_t u) { u ^= ((u >> 31) - 1) | 0x80000000; return *reinterpret_cast<float*>(&u); }

__global__ void sortBlock(float* keys, uint16_t* order) {
    __shared__ uint32_t s_counts[kRadix * kWarps], s_keys[kKeys];
    __shared__ uint16_t s_order[kKeys];
    const uint32_t warp = threadIdx.x >> 5;
    uint32_t key = ordered(keys[threadIdx.x]);
    uint16_t index = threadIdx.x;
    for (int shift = 0; shift < 32; shift += kBits) {
        if (threadIdx.x < kRadix * kWarps) s_counts[threadIdx.x] = 0;
        __syncthreads();
        const uint32_t digit = getBitfield(key, shift, kBits);
        unsigned peers = kAllLanes;
        for (int k = 0; k < kBits; ++k) {
            const bool set = digit >> k & 1;
            peers &= (set ? 0 : kAllLanes) ^ __ballot_sync(kAllLanes, set);
        }
        if (getLaneId() == 31 - __clz(peers)) s_counts[digit * kWarps + warp] = __popc(peers);
        __syncthreads();
        if (warp == 0) {
            uint32_t carry = 0;
            for (int i = getLaneId(); i < kRadix * kWarps; i += kLanes) {
                const uint32_t count = s_counts[i], upto = inclusiveScan(count) + carry;
                s_counts[i] = upto - count;
                carry = __shfl_sync(kAllLanes, upto, kLanes - 1);
            }
        }
        __syncthreads();
        const uint32_t to = s_counts[digit * kWarps + warp] + __popc(peers & getLaneMaskLt());
        s_keys[to] = key;
        s_order[to] = index;
        __syncthreads();
        key = s_keys[threadIdx.x];
        index = s_order[threadIdx.x];
    }
    keys[threadIdx.x] = restored(key);
    order[threadIdx.x] = index;
}

int main() {
    float* keys;
    uint16_t* order;
    cudaMallocManaged(&keys, kKeys * sizeof *keys);
    cudaMallocManaged(&order, kKeys * sizeof *order);
    for (int i = 0; i < kKeys; i++) keys[i] = (i * 7919 % 101 - 50) * 0.37f;
    sortBlock<<<1, kKeys>>>(keys, order);
    if (cudaStreamSynchronize(0) != cudaSuccess) return 1;
    printf("sorted: %d\n", std::is_sorted(keys, keys + kKeys));
    for (int i = 0; i < kKeys; i += 27) printf("%.2f from %d\n", keys[i], order[i]);
}
