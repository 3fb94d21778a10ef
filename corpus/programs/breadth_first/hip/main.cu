#include "hipify_support/device_properties.h"
#include "hipify_support/groups.h"
#include "hipify_support/runtime_calls.h"
#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>
#include "hipify_support/groups_reduce.h"
#include <algorithm>
#include <cstdio>
#include <vector>
namespace cg = hipify::groups;
using vertex_t = int;

struct Graph {
  int n;
  const int* offsets;
  const vertex_t* edges;
};
__managed__ int sizes[64];
__managed__ int visited_edges;

__device__ int reserve(int* counter) {
  cg::coalesced_group active = cg::coalesced_threads();
  int first;
  if (active.thread_rank() == 0) first = atomicAdd(counter, active.size());
  return active.shfl(first, 0) + active.thread_rank();
}

__global__ void search(Graph g, int* depth, vertex_t* in, vertex_t* out) {
  auto grid = cg::this_grid();
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  int seen = 0;
  for (int level = 0; sizes[level] > 0; ++level) {
    for (int i = grid.thread_rank() / tile.size(); i < sizes[level]; i += grid.size() / tile.num_threads()) {
      vertex_t v = cg::invoke_one_broadcast(tile, [&] { return in[i]; });
      for (int e = g.offsets[v] + tile.thread_rank(); e < g.offsets[v + 1]; e += tile.size(), ++seen)
        if (atomicCAS(depth + g.edges[e], -1, level + 1) == -1) out[reserve(&sizes[level + 1])] = g.edges[e];
    }
    vertex_t* was = in;
    in = out;
    out = was;
    grid.sync();
  }
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  seen = cg::reduce(warp, seen, cg::plus<int>());
  if (warp.thread_rank() == 0) atomicAdd_system(&visited_edges, seen);
}

__global__ void components(Graph g, volatile int* label) {
  const int v = threadIdx.x;
  label[v] = v;
  __syncthreads();
  bool changed;
  do {
    changed = false;
    for (int e = g.offsets[v]; e < g.offsets[v + 1]; e++) changed |= atomicMin((int*)&label[g.edges[e]], label[v]) > label[v];
  } while (__syncthreads_or(changed));
  int roots = __syncthreads_count(label[v] == v);
  if (v == 0) printf("%d components\n", roots);
}

template <class T>
T* upload(const std::vector<T>& host) {
  T* device = nullptr;
  hipMalloc(&device, host.size() * sizeof(T));
  hipMemcpy(device, host.data(), host.size() * sizeof(T), hipMemcpyHostToDevice);
  return device;
}

int main() {
  const int n = 300;
  std::vector<int> offsets{0}, edges, depth(n, -1), queue(n, 0);
  for (int v = 0; v < n; v++) {
    for (int k = 1; k <= 2 + v % 11; k++) edges.push_back((v + 3 * k * k) % n);
    offsets.push_back(edges.size());
  }
  depth[0] = 0;
  sizes[0] = 1;
  Graph g{n, upload(offsets), upload(edges)};
  int *d = upload(depth), *in = upload(queue), *out = upload(queue), cooperative = 0, units = 0, per_unit = 0;
  hipifyDeviceGetAttribute(&cooperative, hipDeviceAttributeCooperativeLaunch, 0);
  hipifyDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, 0);
  hipOccupancyMaxActiveBlocksPerMultiprocessor(&per_unit, search, 128, 0);
  if (!cooperative) return 2;
  void* args[] = {&g, &d, &in, &out};
  hipify::hipLaunchCooperativeKernel((void*)search, std::min(3, units * per_unit), 128, args);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  for (int level = 0; sizes[level]; level++) printf("level %d: %d\n", level, sizes[level]);
  printf("%d edges\n", visited_edges);
  components<<<1, n>>>(g, d);
  return hipDeviceSynchronize();
}
