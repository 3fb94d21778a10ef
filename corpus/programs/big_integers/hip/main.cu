#include "hipify_support/lenient.h"
#include "hipify_support/ptx.h"
#include "hipify_support/ptx_bits.h"
#include "hipify_support/ptx_integer.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#include <inttypes.h>
#include <stdio.h>

#define DEV_INLINE static __device__ __forceinline__
#define UADDO(c, a, b) HIPIFY_PTX_VOLATILE((_ptx::add_cc_u64(hipify_carry, _ops[0], _ops[1], _ops[2]);), _ptx::output_l(c), _ptx::input_l(a), _ptx::input_l(b))
#define UADDC(c, a, b) HIPIFY_PTX_VOLATILE((_ptx::addc_cc_u64(hipify_carry, _ops[0], _ops[1], _ops[2]);), _ptx::output_l(c), _ptx::input_l(a), _ptx::input_l(b))
#define UADD(c, a, b) HIPIFY_PTX_VOLATILE((_ptx::addc_u64(hipify_carry, _ops[0], _ops[1], _ops[2]);), _ptx::output_l(c), _ptx::input_l(a), _ptx::input_l(b))

#if HIPIFY_CUDA_ARCH >= 350
#define ROTL32(x, n) __funnelshift_l((x), (x), (n))
#else
#define ROTL32(x, n) (((x) << (n)) | ((x) >> (32 - (n))))
#endif

DEV_INLINE uint2 vectorize(const uint64_t x) {
    uint2 result;
    HIPIFY_PTX((_ptx::mov_b64(_ptx::targets(_ops[0], _ops[1]), _ops[2]);), _ptx::output_r(result.x), _ptx::output_r(result.y), _ptx::input_l(x));
    return result;
}
DEV_INLINE uint64_t devectorize(uint2 x) {
    uint64_t result;
    HIPIFY_PTX((_ptx::mov_b64(_ops[0], _ptx::values(_ops[1], _ops[2]));), _ptx::output_l(result), _ptx::input_r(x.x), _ptx::input_r(x.y));
    return result;
}
DEV_INLINE uint2 operator^(uint2 a, uint2 b) { return make_uint2(a.x ^ b.x, a.y ^ b.y); }
DEV_INLINE uint2 ROL2(const uint2 a, const int offset) {
    uint2 result;
    HIPIFY_PTX((_ptx::shf_l_wrap_b32(_ops[0], _ops[1], _ops[2], _ops[3]);), _ptx::output_r(result.x), _ptx::input_r(a.y), _ptx::input_r(a.x), _ptx::input_r(offset));
    HIPIFY_PTX((_ptx::shf_l_wrap_b32(_ops[0], _ops[1], _ops[2], _ops[3]);), _ptx::output_r(result.y), _ptx::input_r(a.x), _ptx::input_r(a.y), _ptx::input_r(offset));
    return result;
}
DEV_INLINE uint32_t chi(uint32_t a, uint32_t b, uint32_t c) {
    uint32_t d;
    HIPIFY_PTX((_ptx::lop3_b32(_ops[0], _ops[1], _ops[2], _ops[3], 0xD2);), _ptx::output_r(d), _ptx::input_r(a), _ptx::input_r(b), _ptx::input_r(c));
    return d;
}

DEV_INLINE void add256(uint64_t* r, const uint64_t* a) { hipify::ptx::Carry hipify_carry = false;
    UADDO(r[0], r[0], a[0]);
    UADDC(r[1], r[1], a[1]);
    UADDC(r[2], r[2], a[2]);
    UADD(r[3], r[3], a[3]);
}
DEV_INLINE void mad128(uint64_t& lo, uint64_t& hi, uint64_t a, uint64_t b) {
    HIPIFY_PTX((_ptx::mad_lo_cc_u64(_ops.carry, _ops[0], _ops[2], _ops[3], _ops[0]);
        _ptx::madc_hi_u64(_ops.carry, _ops[1], _ops[2], _ops[3], _ops[1]);),
        _ptx::update_l(lo), _ptx::update_l(hi), _ptx::input_l(a), _ptx::input_l(b));
}

__device__ __constant__ uint64_t seeds[4] = {0x6a09e667f3bcc908ULL, 0xbb67ae8584caa73bULL, 0x3c6ef372fe94f82bULL, 0xa54ff53a5f1d36f1ULL};

__global__ __launch_bounds__(64) void search(unsigned long long* best, uint64_t* digest) {
    const uint32_t nonce = blockDim.x * blockIdx.x + threadIdx.x;
    uint64_t s[4] = {nonce, ~0ULL, ~0ULL, 0};
#pragma unroll 2
    for (int round = 0; round < 6; round++) {
        add256(s, seeds);
        mad128(s[0], s[1], s[2], s[3]);
        uint2 v = ROL2(vectorize(s[0]), 13) ^ vectorize(__umul64hi(s[1], seeds[round & 3]));
        v.x = chi(v.x, __byte_perm(v.y, 0, 0x0123), ROTL32(v.x, 7));
        s[2] ^= devectorize(v);
        s[3] += __brevll(s[2]) + (uint64_t)((unsigned __int128)s[0] * s[1] >> 61);
    }
    atomicMin(best, (s[3] & ~0xffULL) | nonce);
    if (nonce == 77) *(ulonglong2*)digest = *(ulonglong2*)s;
}

int main(void) {
    uint64_t *host, *device;
    hipSetDeviceFlags(hipDeviceScheduleBlockingSync | hipDeviceMapHost);
    hipHostAlloc((void**)&host, 16, hipHostMallocMapped);
    hipHostGetDevicePointer((void**)&device, host, 0);
    unsigned long long *best, lowest;
    hipMalloc(&best, 8);
    hipMemset(best, 0xff, 8);
    search<<<4, 64>>>(best, device);
    hipMemcpy(&lowest, best, 8, hipMemcpyDeviceToHost);
    printf("best %016llx\ndigest %016" PRIx64 "%016" PRIx64 "\n", lowest, host[1], host[0]);
    return 0;
}
