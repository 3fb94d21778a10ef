#include "hipify_support/integer.h"
#include "hipify_support/locks.h"
#include "hipify_support/min_max.h"
#include "hipify_support/preferred.h"
#include "hipify_support/vector_bindings.h"
#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <cfloat>
#include <cstdio>

#define K 5
#define POINTS 320
#define FULL_MASK 0xffffffff

struct Lock {
    int state;
    __device__ bool try_lock() { return atomicCAS(&state, 0, 1) == 0; }
    __device__ void unlock() {
        __threadfence();
        atomicExch(&state, 0);
    }
};
struct Cluster {
    float2 centre;
    volatile int sum_x, sum_y;
    int members;
    float radius;
    Lock lock;
};

__device__ static float HIPIFY_PREFERRED atomicMax(float* address, float val) {
    int *word = (int*)address, old = *word, assumed;
    do {
        assumed = old;
        old = ::atomicCAS(word, assumed, __float_as_int(::fmaxf(val, __int_as_float(assumed))));
    } while (assumed != old);
    return __int_as_float(old);
}

__global__ void assign(const short2* points, Cluster* clusters) {
    const short2 p = points[blockIdx.x * blockDim.x + threadIdx.x];
    int best = -1;
    float nearest = FLT_MAX;
    for (int c = 0; c < K; c++) {
        auto [cx, cy] = clusters[c].centre;
        const float d = (p.x - cx) * (p.x - cx) + (p.y - cy) * (p.y - cy);
        if (d < nearest) nearest = d, best = c;
    }
    Cluster& mine = clusters[best];
    const unsigned peers = hipify_match_any_sync(hipify_activemask(), best);
    if ((threadIdx.x & 0x1f) == __ffs(peers) - 1) atomicAdd(&mine.members, hipify::popc(peers));
    atomicMax(&mine.radius, nearest);
    bool done = false;
    while (!done) HIPIFY_RECONVERGING {
        if (mine.lock.try_lock()) {
            __threadfence();
            mine.sum_x = mine.sum_x + p.x;
            mine.sum_y = mine.sum_y + p.y;
            done = true;
            mine.lock.unlock();
        }
    }
}

__global__ void update(Cluster* clusters, int* moved, bool report) {
    bool changed = false;
    if (threadIdx.x < K) {
        Cluster& c = clusters[threadIdx.x];
        const float2 next = make_float2(c.sum_x / max(c.members, 1), c.sum_y / max(c.members, 1));
        changed = next.x != c.centre.x || next.y != c.centre.y;
        c.centre = next;
        if (!report) c.sum_x = c.sum_y = c.members = c.radius = 0;
    }
    const int count = hipify::popc(hipify_ballot_sync(FULL_MASK, changed));
    if (threadIdx.x == 0) *moved = count;
    __threadfence_system();
}

int main() {
    static short2 points[POINTS];
    static Cluster clusters[K];
    for (int i = 0; i < POINTS; i++) points[i] = make_short2(i * i % 97 - 40, i * 31 % 89);
    for (int c = 0; c < K; c++) clusters[c].centre = make_float2(points[c * 7].x, points[c * 7].y);
    short2* d_points;
    Cluster* d_clusters;
    int* moved;
    hipHostRegister(points, sizeof points, hipHostRegisterDefault);
    hipHostAlloc(&moved, sizeof(int), hipHostMallocPortable | hipHostMallocMapped);
    hipMalloc(&d_points, sizeof points);
    hipMalloc(&d_clusters, sizeof clusters);
    hipMemcpyAsync(d_points, points, sizeof points, hipMemcpyHostToDevice);
    hipMemcpy(d_clusters, clusters, sizeof clusters, hipMemcpyHostToDevice);
    for (int round = 0; round < 3; round++) {
        assign<<<POINTS / 160, 160>>>(d_points, d_clusters);
        update<<<1, 32>>>(d_clusters, moved, round == 2);
        while (hipStreamQuery(hipStreamLegacy) == hipErrorNotReady) {}
        printf("round %d: %d moved\n", round, *moved);
    }
    hipMemcpy(clusters, d_clusters, sizeof clusters, hipMemcpyDeviceToHost);
    for (const Cluster& c : clusters) printf("(%g, %g): %d within %g\n", c.centre.x, c.centre.y, c.members, c.radius);
    return hipHostUnregister(points);
}
