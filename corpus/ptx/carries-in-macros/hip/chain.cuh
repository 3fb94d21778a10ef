#include "hipify_support/ptx_bits.h"
#include "hipify_support/ptx_integer.h"
#define FIRST(r, a) HIPIFY_PTX_VOLATILE((_ptx::add_cc_u32(hipify_carry, _ops[0], _ops[0], _ops[1]);), _ptx::update_r(r), _ptx::input_r(a))
#define LAST(r, a) { HIPIFY_PTX_VOLATILE((_ptx::addc_u32(hipify_carry, _ops[0], _ops[0], _ops[1]);), _ptx::update_r(r), _ptx::input_r(a)); }
#define BOTH(r, a) { FIRST(r[0], a[0]); LAST(r[1], a[1]) }
#define COUNT(r) HIPIFY_PTX((_ptx::popc_b32(_ops[0], _ops[0]);), _ptx::update_r(r))
