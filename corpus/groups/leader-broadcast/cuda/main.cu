#include <cooperative_groups.h>
#include <cstdio>

namespace cg = cooperative_groups;

// Only the leader may draw, so `draws` counts the groups.
#define DRAW(group, draws, shuffle) \
  { \
    int ticket; \
    if (group.thread_rank() == 0) ticket = atomicAdd(draws, 1); \
    const int seen = group.shuffle; \
    if (group.thread_rank() == 1) atomicAdd(draws + 1, seen); \
  }

__global__ void draw(int* out) {
  const cg::thread_block block = cg::this_thread_block();
  const auto small = cg::tiled_partition<8>(block);
  const auto large = cg::tiled_partition<64>(block);
  const cg::coalesced_group even = cg::binary_partition(small, threadIdx.x % 2 == 0);
  DRAW(small, out, shfl(ticket, 0))
  DRAW(small, out + 2, shfl_up(ticket, 1))
  DRAW(small, out + 4, shfl_xor(ticket, 1))
  DRAW(large, out + 6, shfl(ticket, 0))
  DRAW(even, out + 8, shfl(ticket, 0))
  DRAW(even, out + 10, shfl_up(ticket, 1))
}

int main() {
  int* out;
  cudaMallocManaged(&out, 12 * sizeof *out);
  for (int i = 0; i < 12; ++i) out[i] = 0;
  draw<<<1, 128>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 12; i += 2) printf("%d %d\n", out[i], out[i + 1]);
}
