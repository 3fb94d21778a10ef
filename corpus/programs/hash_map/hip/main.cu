#include "hipify_support/groups.h"
#include "hipify_support/lenient.h"
#include "hipify_support/standard.h"
#include "hipify_support/cuda_std_atomic.h"
#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>
#include "hipify_support/cuda_atomic.h"
#include "hipify_support/std_cstdint.h"
#include "hipify_support/std_limits.h"
#include "hipify_support/std_utility.h"
#include <cstdio>

namespace maps {
namespace cg = hipify::groups;
using key_type = hipify::standard::uint32_t;
using counter = hipify::atomic<int, hipify::thread_scope_device>;
inline constexpr key_type empty = hipify::standard::numeric_limits<key_type>::max();

struct murmur {
  constexpr key_type __host__ __device__ operator()(key_type h) const noexcept {
    h = (h ^ h >> 16) * 0x85ebca6b;
    h = (h ^ h >> 13) * 0xc2b2ae35;
    return h ^ h >> 16;
  }
};

template <unsigned TileSize, hipify::thread_scope Scope = hipify::thread_scope_device>
struct view {
  key_type* keys;
  int* counts;
  unsigned capacity;

  template <class Parent>
  __device__ hipify::standard::pair<unsigned, bool> insert(cg::thread_block_tile<TileSize, Parent> const& g, key_type key) {
    unsigned slot = (murmur{}(key) + g.thread_rank()) % capacity;
    while (true) {
      hipify::atomic_ref<key_type, Scope> ref{keys[slot]};
      key_type seen = ref.load(hipify::standard::memory_order_relaxed);
      if (auto const equal = g.ballot(seen == key)) return {g.shfl(slot, __ffs(equal) - 1), false};
      if (auto const vacant = g.ballot(seen == empty)) {
        auto const lane = __ffs(vacant) - 1;
        bool won = g.thread_rank() == lane && ref.compare_exchange_strong(seen, key, hipify::memory_order_relaxed);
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
      if (fresh) distinct->fetch_add(1, hipify::standard::memory_order_relaxed);
      int now = ++hipify::atomic_ref<int, hipify::thread_scope_device>(map.counts[slot]);
      hipify::atomic_ref<int, hipify::thread_scope_device>(*most).fetch_max(now);
    }
  }
}
}  // namespace maps

template <unsigned TileSize>
void run(hipStream_t stream) {
  maps::view<TileSize> map{nullptr, nullptr, 160};
  int *totals, host[2];
  hipMallocAsync(&map.keys, map.capacity * 4, stream);
  hipMallocAsync(&map.counts, map.capacity * 4, stream);
  hipMallocAsync(&totals, sizeof host, stream);
  hipMemsetAsync(map.keys, 0xff, map.capacity * 4, stream);
  hipMemsetAsync(map.counts, 0, map.capacity * 4, stream);
  hipMemsetAsync(totals, 0, sizeof host, stream);
  maps::count_keys<TileSize><<<2, 128, 0, stream>>>(map, 500 + TileSize * 20, reinterpret_cast<maps::counter*>(totals), totals + 1);
  hipMemcpyAsync(host, totals, sizeof host, hipMemcpyDeviceToHost, stream);
  hipFreeAsync(map.keys, stream);
  hipStreamSynchronize(stream);
  std::printf("tiles of %u: %d keys, one of them %d times\n", TileSize, host[0], host[1]);
}

int main() {
  hipStream_t stream{};
  hipStreamCreateWithFlags(&stream, hipStreamNonBlocking);
  run<4>(stream);
  run<32>(stream);
  return hipStreamDestroy(stream);
}
