#pragma once
#include <stdint.h>

constexpr int kLanes = 32;
constexpr uint32_t kAllLanes = 0xffffffffu;

__device__ __forceinline__ uint32_t getLaneId() {
    uint32_t id;
    asm("mov.u32 %0, %%laneid;" : "=r"(id));
    return id;
}
__device__ __forceinline__ unsigned getLaneMaskLt() {
    unsigned mask;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(mask));
    return mask;
}
__device__ __forceinline__ unsigned getBitfield(unsigned val, int pos, int len) {
    unsigned ret;
    asm("bfe.u32 %0, %1, %2, %3;" : "=r"(ret) : "r"(val), "r"(pos), "r"(len));
    return ret;
}
__device__ __forceinline__ uint32_t inclusiveScan(uint32_t x) {
#pragma unroll
    for (int offset = 1; offset < kLanes; offset <<= 1)
        asm volatile(
            "{"
            "  .reg .u32 r0;"
            "  .reg .pred p;"
            "  shfl.sync.up.b32 r0|p, %1, %2, 0, %3;"
            "  @p add.u32 r0, r0, %1;"
            "  mov.u32 %0, r0;"
            "}"
            : "=r"(x) : "r"(x), "r"(offset), "r"(kAllLanes));
    return x;
}
