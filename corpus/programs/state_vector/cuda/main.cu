#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>
#include <cuComplex.h>
#include <complex>
#include <cstdio>
#include <vector>
using namespace cooperative_groups;

#ifdef SINGLE_PRECISION
typedef cuFloatComplex amp_t;
#else
typedef cuDoubleComplex amp_t;
#endif
#define INLINE __forceinline__ __host__ __device__
const int QUBITS = 7, STATES = 1 << QUBITS;

INLINE amp_t operator*(const amp_t& a, const amp_t& b) { return cuCmul(a, b); }
INLINE amp_t operator+(const amp_t& a, const amp_t& b) { return cuCadd(a, b); }
INLINE amp_t operator*(double s, const amp_t& a) { return make_cuDoubleComplex(s * cuCreal(a), s * cuCimag(a)); }
INLINE void operator*=(amp_t& a, const amp_t& b) { a = a * b; }
INLINE long long insertZero(long long index, int bit) { return (index >> bit << (bit + 1)) | (index & ((1LL << bit) - 1)); }

typedef void (*gate_t)(amp_t&, amp_t&, double);
__device__ void mix(amp_t& zero, amp_t& one, double) {
    const amp_t a = zero, b = one;
    zero = rsqrt(2.0) * (a + b);
    one = rsqrt(2.0) * cuCsub(a, b);
}
__device__ void phase(amp_t&, amp_t& one, double turns) {
    amp_t factor;
    sincospi(turns, &factor.y, &factor.x);
    one *= factor;
}
__device__ gate_t gates[] = {mix, phase};

__global__ void apply(amp_t* state, gate_t gate, int target, unsigned long long controls, double angle) {
    const long long i = insertZero(blockIdx.x * blockDim.x + threadIdx.x, target);
    if (__popcll(i & controls) == __popcll(controls)) gate(state[i], state[i | 1LL << target], angle);
}

__global__ void accumulate(const amp_t* state, double* upto) {
    __shared__ double sums[STATES / 32];
    thread_block block = this_thread_block();
    thread_block_tile<32> warp = tiled_partition<32>(block);
    const amp_t a = state[block.thread_rank()];
    double p = inclusive_scan(warp, cuCreal(cuConj(a) * a));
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
    cudaMalloc(&state, STATES * sizeof(amp_t));
    cudaMalloc(&upto, sizeof sums);
    cudaMemcpy(state, host.data(), STATES * sizeof(amp_t), cudaMemcpyHostToDevice);
    cudaMemcpyFromSymbol(table, gates, sizeof table);
    for (int q = QUBITS - 1; q >= 0; q--) {
        apply<<<2, STATES / 4>>>(state, table[0], q, 0, 0);
        for (int c = 0; c < q; c++) apply<<<2, STATES / 4>>>(state, table[1], q, 1ull << c, 1.0 / (1 << (q - c)));
    }
    accumulate<<<1, STATES>>>(state, upto);
    cudaMemcpy(host.data(), state, STATES * sizeof(amp_t), cudaMemcpyDeviceToHost);
    cudaMemcpy(sums, upto, sizeof sums, cudaMemcpyDeviceToHost);
    for (int i = 7; i < STATES; i += 24) printf("%3d: %+.6f %+.6fi, up to %.6f\n", i, host[i].real(), host[i].imag(), sums[i]);
}
