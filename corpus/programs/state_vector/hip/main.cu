#include "hipify_support/device_math.h"
#include "hipify_support/float_overloads.h"
#include "hipify_support/groups.h"
#include "hipify_support/integer.h"
#include "hipify_support/preferred.h"
#include "hipify_support/shifts.h"
#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>
#include "hipify_support/groups_scan.h"
#include <hip/hip_complex.h>
#include <complex>
#include <cstdio>
#include <vector>
using namespace hipify::groups;

#ifdef SINGLE_PRECISION
typedef hipFloatComplex amp_t;
#else
typedef hipDoubleComplex amp_t;
#endif
#define INLINE __forceinline__ __host__ __device__
const int QUBITS = 7, STATES = 1 << QUBITS;

INLINE amp_t HIPIFY_PREFERRED operator*(const amp_t& a, const amp_t& b) { return hipCmul(a, b); }
INLINE amp_t operator+(const amp_t& a, const amp_t& b) { return hipCadd(a, b); }
INLINE amp_t operator*(double s, const amp_t& a) { return make_hipDoubleComplex(s * hipCreal(a), s * hipCimag(a)); }
INLINE void HIPIFY_PREFERRED operator*=(amp_t& a, const amp_t& b) { a = a * b; }
INLINE long long insertZero(long long index, int bit) { return (index >> bit << (bit + 1)) | (index & ((1LL << HIPIFY_SHIFT_COUNT(bit)) - 1)); }

typedef void (*gate_t)(amp_t&, amp_t&, double);
__device__ void mix(amp_t& zero, amp_t& one, double) {
    const amp_t a = zero, b = one;
    zero = rsqrt(2.0) * (a + b);
    one = rsqrt(2.0) * hipCsub(a, b);
}
__device__ void phase(amp_t&, amp_t& one, double turns) {
    amp_t factor;
    sincospi(turns, &factor.y, &factor.x);
    one *= factor;
}
__device__ gate_t gates[] = {mix, phase};

__global__ void apply(amp_t* state, gate_t gate, int target, unsigned long long controls, double angle) {
    const long long i = insertZero(blockIdx.x * blockDim.x + threadIdx.x, target);
    if (hipify::popcll(i & controls) == hipify::popcll(controls)) gate(state[i], state[i | 1LL << target], angle);
}

__global__ void accumulate(const amp_t* state, double* upto) {
    __shared__ double sums[STATES / 32];
    thread_block block = this_thread_block();
    thread_block_tile<32> warp = tiled_partition<32>(block);
    const amp_t a = state[block.thread_rank()];
    double p = inclusive_scan(warp, hipCreal(hipConj(a) * a));
    if (warp.thread_rank() == warp.size() - 1) sums[warp.meta_group_rank()] = p;
    sync(block);
    for (unsigned w = 0; w < warp.meta_group_rank(); w++) p += sums[w];
    upto[block.thread_index().x] = p;
}

int main() {
    std::vector<std::complex<double>> host(STATES);
    host[5] = {0.6, 0};
    host[18] = {0, 0.8};
    amp_t* state;
    double *upto, sums[STATES];
    gate_t table[2];
    hipMalloc(&state, STATES * sizeof(amp_t));
    hipMalloc(&upto, sizeof sums);
    hipMemcpy(state, host.data(), STATES * sizeof(amp_t), hipMemcpyHostToDevice);
    hipMemcpyFromSymbol(table, gates, sizeof table);
    for (int q = QUBITS - 1; q >= 0; q--) {
        apply<<<2, STATES / 4>>>(state, table[0], q, 0, 0);
        for (int c = 0; c < q; c++) apply<<<2, STATES / 4>>>(state, table[1], q, 1ull << c, 1.0 / (1 << (q - c)));
    }
    accumulate<<<1, STATES>>>(state, upto);
    hipMemcpy(host.data(), state, STATES * sizeof(amp_t), hipMemcpyDeviceToHost);
    hipMemcpy(sums, upto, sizeof sums, hipMemcpyDeviceToHost);
    for (int i = 7; i < STATES; i += 24) printf("%3d: %+.6f %+.6fi, up to %.6f\n", i, host[i].real(), host[i].imag(), sums[i]);
}
