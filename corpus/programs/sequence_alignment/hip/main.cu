#include "hipify_support/calling_conventions.h"
#include "hipify_support/integer.h"
#include "hipify_support/simd.h"
#include "hipify_support/versions.h"
#include "hipify_support/warp_intrinsics.h"
#include "hipify_support/warp_size.h"
#include <hip/hip_runtime.h>
#include <hip/hip_runtime.h>
#include <cstdint>
#include <cstdio>

#if defined(__HIP__) && HIPIFY_CUDACC_VER_MAJOR >= 9
#define shfl_up(v, d) hipify_shfl_up_sync(0xFFFFFFFFu, v, d)
#define shfl_xor(v, d) hipify_shfl_xor_sync(0xFFFFFFFFu, v, d)
#else
#define shfl_up(v, d) hipify_shfl_up(v, d)
#define shfl_xor(v, d) hipify_shfl_xor(v, d)
#endif
#define LAUNCH(kernel, grid, block, stream, ...) kernel<<<grid, block, 0, stream>>>(__VA_ARGS__)

enum { READS = 6, BATCHES = 2, LENGTH = 60 };
struct Hit {
    short2 score;
    int longest, third;
};
__constant__ char reference[LENGTH + 1];

// Each warp aligns a read and its complement at once, in the halves of a word.
__global__ void align(const char* __restrict__ reads, Hit* hits) {
    const int lane = threadIdx.x % hipify_warp_size, read = threadIdx.x / hipify_warp_size;
    const char base = reads[read * 32 + lane];
    unsigned left = 0, diagonal = 0, best = 0;
    for (int step = 0; step < LENGTH + hipify_warp_size - 1; step++) {
        unsigned up = shfl_up(left, 1);
        if (lane == 0) up = 0;
        const int j = step - lane;
        if (j >= 0 && j < LENGTH) {
            const unsigned same = hipify::vcmpeq2(base | (3 - base) << 16, reference[j] * 0x10001);
            const unsigned matched = hipify::vaddss2(diagonal, (same & 0x00020002) | (~same & 0xfffdfffd));
#if HIPIFY_CUDACC_VER_MAJOR >= 12
            left = hipify::vimax3_s16x2_relu(matched, hipify::vsubss2(up, 0x20002), hipify::vsubss2(left, 0x20002));
#else
            left = hipify::vmaxs2(hipify::vmaxs2(matched, 0), hipify::vsubss2(hipify::vmaxs2(up, left), 0x20002));
#endif
            best = hipify::vmaxs2(best, left);
        }
        diagonal = up;
    }
    for (int d = hipify_warp_size >> 1; d; d >>= 1) best = hipify::vmaxs2(best, shfl_xor(best, d));
    auto equal = hipify_ballot_sync(hipify_activemask(), base == reference[lane]);
    const int third = hipify::fns(equal, 0, 3);
    int longest = 0;
    for (; equal; equal &= equal << 1) longest++;
    if (!lane) hits[read] = {reinterpret_cast<short2&>(best), longest, third};
}

struct Batch {
    hipStream_t stream;
    char *host, *reads;
    Hit *hits, *found;
    int total;
};

void CUDART_CB finished(hipStream_t, hipError_t status, void* data) {
    Batch* batch = (Batch*)data;
    for (int i = 0; i < READS && status == hipSuccess; i++) batch->total += batch->found[i].score.x;
}

int main() {
    char genome[LENGTH + 1];
    uint32_t seed = 12345;
    for (char& base : genome) base = (seed = seed * 1664525 + 1013904223) >> 30;
    hipMemcpyToSymbol(reference, genome, sizeof genome, 0, hipMemcpyHostToDevice);
    Batch batches[BATCHES] = {};
    for (int b = 0; b < BATCHES; b++) {
        Batch& batch = batches[b];
        hipStreamCreate(&batch.stream);
        hipHostMalloc(&batch.host, READS * 32, hipHostMallocWriteCombined);
        hipHostMalloc((void**)&batch.found, READS * sizeof(Hit));
        hipMalloc(&batch.reads, READS * 32);
        hipMalloc(&batch.hits, READS * sizeof(Hit));
        for (int i = 0; i < READS * 32; i++) batch.host[i] = genome[i % 32 + i / 32 * b * 4] ^ (i % (7 + i / 32) == 0);
        hipMemcpyAsync(batch.reads, batch.host, READS * 32, hipMemcpyHostToDevice, batch.stream);
        LAUNCH(align, 1, READS * 32, batch.stream, batch.reads, batch.hits);
        hipMemcpyAsync(batch.found, batch.hits, READS * sizeof(Hit), hipMemcpyDeviceToHost, batch.stream);
        hipStreamAddCallback(batch.stream, finished, &batch, 0);
    }
    for (Batch& batch : batches) {
        if (hipStreamSynchronize(batch.stream)) return 1;
        printf("total %d:", batch.total);
        for (int i = 0; i < READS; i++) printf(" %d/%d/%d/%d", batch.found[i].score.x, batch.found[i].score.y, batch.found[i].longest, batch.found[i].third);
        printf("\n");
    }
}
