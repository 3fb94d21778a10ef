#pragma once
#include "hipify_support/ptx_bits.h"
#include "hipify_support/ptx_integer.h"
#include "hipify_support/ptx_warp.h"
#include <stdint.h>

constexpr int kLanes = 32;
constexpr uint32_t kAllLanes = 0xffffffffu;

__device__ __forceinline__ uint32_t getLaneId() {
    uint32_t id;
    HIPIFY_PTX((_ptx::mov_u32(_ops[0], _ptx::sreg_laneid());), _ptx::output_r(id));
    return id;
}
__device__ __forceinline__ unsigned getLaneMaskLt() {
    unsigned mask;
    HIPIFY_PTX((_ptx::mov_u32(_ops[0], _ptx::sreg_lanemask_lt());), _ptx::output_r(mask));
    return mask;
}
__device__ __forceinline__ unsigned getBitfield(unsigned val, int pos, int len) {
    unsigned ret;
    HIPIFY_PTX((_ptx::bfe_u32(_ops[0], _ops[1], _ops[2], _ops[3]);), _ptx::output_r(ret), _ptx::input_r(val), _ptx::input_r(pos), _ptx::input_r(len));
    return ret;
}
__device__ __forceinline__ uint32_t inclusiveScan(uint32_t x) {
#pragma unroll
    for (int offset = 1; offset < kLanes; offset <<= 1)
        HIPIFY_PTX_VOLATILE(
            ({
            _ptx::reg_u32 _reg_r0 = 0;
            _ptx::reg_pred _reg_p = 0;
            _ptx::shfl_sync_up_b32(_ptx::with_predicate(_reg_r0, _reg_p), _ops[1], _ops[2], 0, _ops[3]);
            if (_reg_p) _ptx::add_u32(_reg_r0, _reg_r0, _ops[1]);
            _ptx::mov_u32(_ops[0], _reg_r0);
            }),
            _ptx::output_r(x), _ptx::input_r(x), _ptx::input_r(offset), _ptx::input_r(kAllLanes));
    return x;
}
