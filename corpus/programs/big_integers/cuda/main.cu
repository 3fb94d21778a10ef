#include <inttypes.h>
#include <stdio.h>

#define DEV_INLINE static __device__ __forceinline__
#define UADDO(c, a, b) asm volatile("add.cc.u64 %0, %1, %2;" : "=l"(c) : "l"(a), "l"(b))
#define UADDC(c, a, b) asm volatile("addc.cc.u64 %0, %1, %2;" : "=l"(c) : "l"(a), "l"(b))
#define UADD(c, a, b) asm volatile("addc.u64 %0, %1, %2;" : "=l"(c) : "l"(a), "l"(b))

#if __CUDA_ARCH__ >= 350
#define ROTL32(x, n) __funnelshift_l((x), (x), (n))
#else
#define ROTL32(x, n) (((x) << (n)) | ((x) >> (32 - (n))))
#endif

DEV_INLINE uint2 vectorize(const uint64_t x) {
    uint2 result;
    asm("mov.b64 {%0,%1},%2; \n\t" : "=r"(result.x), "=r"(result.y) : "l"(x));
    return result;
}
DEV_INLINE uint64_t devectorize(uint2 x) {
    uint64_t result;
    asm("mov.b64 %0,{%1,%2}; \n\t" : "=l"(result) : "r"(x.x), "r"(x.y));
    return result;
}
DEV_INLINE uint2 operator^(uint2 a, uint2 b) { return make_uint2(a.x ^ b.x, a.y ^ b.y); }
DEV_INLINE uint2 ROL2(const uint2 a, const int offset) {
    uint2 result;
    asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(result.x) : "r"(a.y), "r"(a.x), "r"(offset));
    asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(result.y) : "r"(a.x), "r"(a.y), "r"(offset));
    return result;
}
DEV_INLINE uint32_t chi(uint32_t a, uint32_t b, uint32_t c) {
    uint32_t d;
    asm("lop3.b32 %0, %1, %2, %3, 0xD2;" : "=r"(d) : "r"(a), "r"(b), "r"(c));
    return d;
}

DEV_INLINE void add256(uint64_t* r, const uint64_t* a) {
    UADDO(r[0], r[0], a[0]);
    UADDC(r[1], r[1], a[1]);
    UADDC(r[2], r[2], a[2]);
    UADD(r[3], r[3], a[3]);
}
DEV_INLINE void mad128(uint64_t& lo, uint64_t& hi, uint64_t a, uint64_t b) {
    asm("mad.lo.cc.u64 %0, %2, %3, %0;\n\t"
        "madc.hi.u64 %1, %2, %3, %1;"
        : "+l"(lo), "+l"(hi) : "l"(a), "l"(b));
}

__device__ __constant__ uint64_t seeds[4] = {0x6a09e667f3bcc908ULL, 0xbb67ae8584caa73bULL, 0x3c6ef372fe94f82bULL, 0xa54ff53a5f1d36f1ULL};

__global__ __launch_bounds__(64, 2) void search(unsigned long long* best, uint64_t* digest) {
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
    cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync | cudaDeviceMapHost);
    cudaHostAlloc((void**)&host, 16, cudaHostAllocMapped);
    cudaHostGetDevicePointer((void**)&device, host, 0);
    unsigned long long *best, lowest;
    cudaMalloc(&best, 8);
    cudaMemset(best, 0xff, 8);
    search<<<4, 64>>>(best, device);
    cudaMemcpy(&lowest, best, 8, cudaMemcpyDeviceToHost);
    printf("best %016llx\ndigest %016" PRIx64 "%016" PRIx64 "\n", lowest, host[1], host[0]);
    return 0;
}
