#pragma once
#include "hipify_support/ptx_integer.h"
#include "hipify_support/ptx_matrix_moves.h"
#include "hipify_support/ptx_memory.h"
#include "hipify_support/ptx_mma.h"

#define LOAD(type, to, address) HIPIFY_PTX((HIPIFY_PTX_ONE_OF("ld.global." #type " %0, [%1];", "ld.global." "s8" " %0, [%1];", "ld.global." "u32" " %0, [%1];", "ld.global." "u8" " %0, [%1];"); if (_choice == 0) { _ptx::ld_s8<_ptx::dot_global>(_ops[0], _ptx::address_(_ops[1])); } if (_choice == 1) { _ptx::ld_u32<_ptx::dot_global>(_ops[0], _ptx::address_(_ops[1])); } if (_choice == 2) { _ptx::ld_u8<_ptx::dot_global>(_ops[0], _ptx::address_(_ops[1])); }), _ptx::output_r(to), _ptx::input_l(address))
#define LOAD_BYTE(sign, to, address) LOAD(sign##8, to, address)
#define APPLY(operation, x, y) \
  HIPIFY_PTX((HIPIFY_PTX_ONE_OF(operation " %0, "        \
                "%0, %1;", "min.s32" " %0, " "%0, %1;", "sub.s32" " %0, " "%0, %1;"); if (_choice == 0) { _ptx::min_s32(_ops[0], _ops[0], _ops[1]); } if (_choice == 1) { _ptx::sub_s32(_ops[0], _ops[0], _ops[1]); }),      \
      _ptx::update_r(x), _ptx::input_r(y))
#define LOAD_MATRICES(how, values, row)                                         \
  HIPIFY_PTX_VOLATILE((HIPIFY_PTX_ONE_OF("ldmatrix.sync.aligned.m8n8.x2" how ".shared.b16 {%0, %1}, [%2];", "ldmatrix.sync.aligned.m8n8.x2" "" ".shared.b16 {%0, %1}, [%2];", "ldmatrix.sync.aligned.m8n8.x2" ".trans" ".shared.b16 {%0, %1}, [%2];"); if (_choice == 0) { _ptx::ldmatrix_sync_aligned_m8n8_x2_b16<_ptx::dot_shared>(_ptx::targets(_ops[0], _ops[1]), _ptx::address(_ops[2])); } if (_choice == 1) { _ptx::ldmatrix_sync_aligned_m8n8_x2_b16<_ptx::dot_trans | _ptx::dot_shared>(_ptx::targets(_ops[0], _ops[1]), _ptx::address(_ops[2])); }), \
               _ptx::output_r(values[0]), _ptx::output_r(values[1]), _ptx::input_r(row))
#define MMA(type, d, a, b)                                                                                             \
  HIPIFY_PTX((HIPIFY_PTX_ONE_OF("mma.sync.aligned.m16n8k8.row.col.f32." #type "." #type ".f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};", "mma.sync.aligned.m16n8k8.row.col.f32." "bf16" "." "bf16" ".f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};", "mma.sync.aligned.m16n8k8.row.col.f32." "f16" "." "f16" ".f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"); if (_choice == 0) { _ptx::mma_sync_aligned_m16n8k8_row_col_f32_bf16_bf16_f32(_ptx::targets(_ops[0], _ops[1], _ops[2], _ops[3]), _ptx::values(_ops[4], _ops[5]), _ptx::values(_ops[6]), _ptx::values(_ops[0], _ops[1], _ops[2], _ops[3])); } if (_choice == 1) { _ptx::mma_sync_aligned_m16n8k8_row_col_f32_f16_f16_f32(_ptx::targets(_ops[0], _ops[1], _ops[2], _ops[3]), _ptx::values(_ops[4], _ops[5]), _ptx::values(_ops[6]), _ptx::values(_ops[0], _ops[1], _ops[2], _ops[3])); }), \
      _ptx::update_f(d[0]), _ptx::update_f(d[1]), _ptx::update_f(d[2]), _ptx::update_f(d[3]), _ptx::input_r(a[0]), _ptx::input_r(a[1]), _ptx::input_r(b))

// The build decides.
#ifdef __SIZEOF_POINTER__
#define SHIFT "shl"
#else
#define SHIFT "shr"
#endif
