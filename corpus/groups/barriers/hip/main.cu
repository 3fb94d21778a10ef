#include "hipify_support/aligned_size.h"
#include "hipify_support/groups.h"
#include "hipify_support/cuda_atomic.h"
#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>

#include <cstdio>
#include "hipify_support/annotated_ptr.h"
#include "hipify_support/cuda_barrier.h"
#include "hipify_support/cuda_stages.h"
#include "hipify_support/cuda_std_barrier.h"

namespace cg = hipify::groups;
using Barrier = hipify::barrier<hipify::thread_scope_block>;
constexpr int THREADS = 160, ROUNDS = 5;

struct AddUp {
  int *parts, *total;
  __device__ void operator()() const {
    for (int i = 0; i < THREADS; ++i) *total += parts[i];
  }
};

__global__ void split(const int* in, int* out) {
  __shared__ _Alignas(16) int tile[THREADS];
  __shared__ Barrier ready;
  auto block = cg::this_thread_block();
  if (block.thread_rank() == 0) init(&ready, block.size());
  block.sync();
  int sum = 0;
  for (int n = 0; n < ROUNDS; ++n) {
    hipify::memcpy_async(block, tile, in + n * THREADS, hipify::aligned_size_t<16>(sizeof tile), ready);
    ready.arrive_and_wait();
    const int seen = tile[THREADS - 1 - threadIdx.x];
    Barrier::arrival_token token = ready.arrive();
    sum = 3 * sum + seen;
    ready.wait(std::move(token));
  }
  // The odd threads leave, and the rest go on among themselves.
  tile[threadIdx.x] = sum;
  if (threadIdx.x % 2) ready.arrive_and_drop();
  if (threadIdx.x % 2 == 0) (void)ready.arrive();
  ready.wait_parity(false);
  sum += tile[(threadIdx.x + 70) % THREADS];
  block.sync();
  if (threadIdx.x % 2 == 0) (void)ready.arrive();
  ready.wait_parity(true);
  out[threadIdx.x] = sum;
}

__global__ void completing(const int* in, int* out) {
  using Summing = hipify::barrier<hipify::thread_scope_block, AddUp>;
  __shared__ int parts[THREADS], total;
  __shared__ _Alignas(Summing) char room[sizeof(Summing)];
  __shared__ _Alignas(8) char more_room[sizeof(hipify::standard::barrier<>)];
  auto& everyone = *reinterpret_cast<hipify::standard::barrier<>*>(more_room);
  Summing* const done = reinterpret_cast<Summing*>(room);
  if (threadIdx.x == 0) {
    total = 0;
    new (room) Summing(THREADS, AddUp{parts, &total});
    new (more_room) hipify::standard::barrier<>(THREADS);
  }
  __syncthreads();
  hipify::annotated_ptr<const int, hipify::access_property::streaming> source(in);
  int seen = 0;
  for (int n = 0; n < ROUNDS; ++n) {
    parts[threadIdx.x] = source[n * THREADS + threadIdx.x];
    done->arrive_and_wait();
    seen += total % (threadIdx.x + 1);
    everyone.arrive_and_wait();
  }
  *hipify::associate_access_property(out + threadIdx.x, hipify::access_property::persisting{}) = seen;
}

__global__ void alone(const int* in, int* out) {
  __shared__ int tile[THREADS];
  hipify::pipeline<hipify::thread_scope_thread> pipe = hipify::make_pipeline();
  tile[threadIdx.x] = -1;
  if (threadIdx.x % 3) {
    pipe.producer_acquire();
    hipify::memcpy_async(tile + threadIdx.x, in + 2 * threadIdx.x, sizeof(int), pipe);
    pipe.producer_commit();
    pipe.consumer_wait();
    pipe.consumer_release();
  }
  hipify::pipeline_consumer_wait_prior<0>(pipe);
  out[threadIdx.x] = tile[threadIdx.x];
}

__global__ void together(const int* in, int* out) {
  __shared__ int tiles[2][THREADS];
  __shared__ hipify::pipeline_shared_state<hipify::thread_scope_block, 2> state;
  auto block = cg::this_thread_block();
  auto pipe = hipify::make_pipeline(block, &state);
  int sum = 0;
  for (int used = 0, fetched = 0; used < ROUNDS; ++used) {
    for (; fetched < ROUNDS && fetched < used + 2; ++fetched) {
      pipe.producer_acquire();
      hipify::memcpy_async(block, tiles[fetched % 2], in + fetched * THREADS, sizeof tiles[0], pipe);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    sum = sum * 3 + tiles[used % 2][(threadIdx.x + 70) % THREADS];
    pipe.consumer_release();
  }
  out[threadIdx.x] = sum;
}

// The roles part between two wavefronts, so nothing is reported.
__global__ void in_roles(const int* in, int* out) {
  __shared__ int tiles[2][64];
  __shared__ hipify::pipeline_shared_state<hipify::thread_scope_block, 2> state;
  auto block = cg::this_thread_block();
  auto pipe = hipify::make_pipeline(block, &state, threadIdx.x < 64 ? hipify::pipeline_role::producer : hipify::pipeline_role::consumer);
  int sum = 0;
  for (int n = 0; n < ROUNDS; ++n) {
    if (threadIdx.x < 64) {
      pipe.producer_acquire();
      hipify::memcpy_async(tiles[n % 2] + threadIdx.x, in + n * 64 + threadIdx.x, sizeof(int), pipe);
      pipe.producer_commit();
    } else {
      pipe.consumer_wait();
      sum = sum * 3 + tiles[n % 2][threadIdx.x % 61];
      pipe.consumer_release();
    }
  }
  out[threadIdx.x] = sum;
}

int main() {
  int host[THREADS * ROUNDS], *in, *out;
  for (int i = 0; i < THREADS * ROUNDS; ++i) host[i] = i * 13 % 89;
  hipMalloc(&in, sizeof host);
  hipMalloc(&out, sizeof host);
  hipMemcpy(in, host, sizeof host, hipMemcpyHostToDevice);
  split<<<1, THREADS>>>(in, out);
  completing<<<1, THREADS>>>(in, out + THREADS);
  alone<<<1, THREADS>>>(in, out + 2 * THREADS);
  together<<<1, THREADS>>>(in, out + 3 * THREADS);
  in_roles<<<1, THREADS>>>(in, out + 4 * THREADS);
  if (hipMemcpy(host, out, sizeof host, hipMemcpyDeviceToHost) != hipSuccess) return 1;
  for (int t = 0; t < THREADS; t += 7) {
    for (int kernel = 0; kernel < 5; ++kernel) printf(" %5d", host[kernel * THREADS + t]);
    printf("\n");
  }
}
