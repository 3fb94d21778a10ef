#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda/std/utility>
#include <cstdio>

namespace maps {
namespace cg = cooperative_groups;
using key_type = cuda::std::uint32_t;
using counter = cuda::atomic<int, cuda::thread_scope_device>;
inline constexpr key_type empty = cuda::std::numeric_limits<key_type>::max();

struct murmur {
  constexpr key_type __host__ __device__ operator()(key_type h) const noexcept {
    h = (h ^ h >> 16) * 0x85ebca6b;
    h = (h ^ h >> 13) * 0xc2b2ae35;
    return h ^ h >> 16;
  }
};

template <unsigned TileSize, cuda::thread_scope Scope = cuda::thread_scope_device>
struct view {
  key_type* keys;
  int* counts;
  unsigned capacity;

  template <class Parent>
  __device__ cuda::std::pair<unsigned, bool> insert(cg::thread_block_tile<TileSize, Parent> const& g, key_type key) {
    unsigned slot = (murmur{}(key) + g.thread_rank()) % capacity;
    while (true) {
      cuda::atomic_ref<key_type, Scope> ref{keys[slot]};
      key_type seen = ref.load(cuda::std::memory_order_relaxed);
      if (auto const equal = g.ballot(seen == key)) return {g.shfl(slot, __ffs(equal) - 1), false};
      if (auto const vacant = g.ballot(seen == empty)) {
        auto const lane = __ffs(vacant) - 1;
        bool won = g.thread_rank() == lane && ref.compare_exchange_strong(seen, key, cuda::memory_order_relaxed);
        if (g.any(won)) return {g.shfl(slot, lane), true};
      } else {
        slot = (slot + g.size()) % capacity;
      }
    }
  }
};

template <unsigned TileSize, class View>
__global__ void count_keys(View map, int n, counter* distinct, int* most) {
  auto const tile = cg::tiled_partition<TileSize>(cg::this_thread_block());
  for (int i = blockIdx.x * tile.meta_group_size() + tile.meta_group_rank(); i < n; i += gridDim.x * tile.meta_group_size()) {
    auto const [slot, fresh] = map.insert(tile, i * i % 211);
    if (tile.thread_rank() == 0) {
      if (fresh) distinct->fetch_add(1, cuda::std::memory_order_relaxed);
      int now = ++cuda::atomic_ref<int, cuda::thread_scope_device>(map.counts[slot]);
      cuda::atomic_ref<int, cuda::thread_scope_device>(*most).fetch_max(now);
    }
  }
}
}  // namespace maps

template <unsigned TileSize>
void run(cudaStream_t stream) {
  maps::view<TileSize> map{nullptr, nullptr, 160};
  int *totals, host[2];
  cudaMallocAsync(&map.keys, map.capacity * 4, stream);
  cudaMallocAsync(&map.counts, map.capacity * 4, stream);
  cudaMallocAsync(&totals, sizeof host, stream);
  cudaMemsetAsync(map.keys, 0xff, map.capacity * 4, stream);
  cudaMemsetAsync(map.counts, 0, map.capacity * 4, stream);
  cudaMemsetAsync(totals, 0, sizeof host, stream);
  maps::count_keys<TileSize><<<2, 128, 0, stream>>>(map, 500 + TileSize * 20, reinterpret_cast<maps::counter*>(totals), totals + 1);
  cudaMemcpyAsync(host, totals, sizeof host, cudaMemcpyDeviceToHost, stream);
  cudaFreeAsync(map.keys, stream);
  cudaStreamSynchronize(stream);
  std::printf("tiles of %u: %d keys, one of them %d times\n", TileSize, host[0], host[1]);
}

int main() {
  cudaStream_t stream{};
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  run<4>(stream);
  run<32>(stream);
  return cudaStreamDestroy(stream);
}
