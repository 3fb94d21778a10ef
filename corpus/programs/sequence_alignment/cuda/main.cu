#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdint>
#include <cstdio>

#if defined(__NVCC__) && __CUDACC_VER_MAJOR__ >= 9
#define shfl_up(v, d) __shfl_up_sync(0xFFFFFFFFu, v, d)
#define shfl_xor(v, d) __shfl_xor_sync(0xFFFFFFFFu, v, d)
#else
#define shfl_up(v, d) __shfl_up(v, d)
#define shfl_xor(v, d) __shfl_xor(v, d)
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
    const int lane = threadIdx.x % warpSize, read = threadIdx.x / warpSize;
    const char base = reads[read * 32 + lane];
    unsigned left = 0, diagonal = 0, best = 0;
    for (int step = 0; step < LENGTH + warpSize - 1; step++) {
        unsigned up = shfl_up(left, 1);
        if (lane == 0) up = 0;
        const int j = step - lane;
        if (j >= 0 && j < LENGTH) {
            const unsigned same = __vcmpeq2(base | (3 - base) << 16, reference[j] * 0x10001);
            const unsigned matched = __vaddss2(diagonal, (same & 0x00020002) | (~same & 0xfffdfffd));
#if __CUDACC_VER_MAJOR__ >= 12
            left = __vimax3_s16x2_relu(matched, __vsubss2(up, 0x20002), __vsubss2(left, 0x20002));
#else
            left = __vmaxs2(__vmaxs2(matched, 0), __vsubss2(__vmaxs2(up, left), 0x20002));
#endif
            best = __vmaxs2(best, left);
        }
        diagonal = up;
    }
    for (int d = warpSize >> 1; d; d >>= 1) best = __vmaxs2(best, shfl_xor(best, d));
    auto equal = __ballot_sync(__activemask(), base == reference[lane]);
    const int third = __fns(equal, 0, 3);
    int longest = 0;
    for (; equal; equal &= equal << 1) longest++;
    if (!lane) hits[read] = {reinterpret_cast<short2&>(best), longest, third};
}

struct Batch {
    cudaStream_t stream;
    char *host, *reads;
    Hit *hits, *found;
    int total;
};

void CUDART_CB finished(cudaStream_t, cudaError_t status, void* data) {
    Batch* batch = (Batch*)data;
    for (int i = 0; i < READS && status == cudaSuccess; i++) batch->total += batch->found[i].score.x;
}

int main() {
    char genome[LENGTH + 1];
    uint32_t seed = 12345;
    for (char& base : genome) base = (seed = seed * 1664525 + 1013904223) >> 30;
    cudaMemcpyToSymbol(reference, genome, sizeof genome, 0, cudaMemcpyHostToDevice);
    Batch batches[BATCHES] = {};
    for (int b = 0; b < BATCHES; b++) {
        Batch& batch = batches[b];
        cudaStreamCreate(&batch.stream);
        cudaMallocHost(&batch.host, READS * 32, cudaHostAllocWriteCombined);
        cudaMallocHost((void**)&batch.found, READS * sizeof(Hit));
        cudaMalloc(&batch.reads, READS * 32);
        cudaMalloc(&batch.hits, READS * sizeof(Hit));
        for (int i = 0; i < READS * 32; i++) batch.host[i] = genome[i % 32 + i / 32 * b * 4] ^ (i % (7 + i / 32) == 0);
        cudaMemcpyAsync(batch.reads, batch.host, READS * 32, cudaMemcpyHostToDevice, batch.stream);
        LAUNCH(align, 1, READS * 32, batch.stream, batch.reads, batch.hits);
        cudaMemcpyAsync(batch.found, batch.hits, READS * sizeof(Hit), cudaMemcpyDeviceToHost, batch.stream);
        cudaStreamAddCallback(batch.stream, finished, &batch, 0);
    }
    for (Batch& batch : batches) {
        if (cudaStreamSynchronize(batch.stream)) return 1;
        printf("total %d:", batch.total);
        for (int i = 0; i < READS; i++) printf(" %d/%d/%d/%d", batch.found[i].score.x, batch.found[i].score.y, batch.found[i].longest, batch.found[i].third);
        printf("\n");
    }
}
