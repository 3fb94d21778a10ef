#include <cuda/std/atomic>

__global__ void swap(int4* slot, unsigned __int128* wide, int* narrow, cuda::std::atomic<int>* count) {
  atomicExch(slot, make_int4(1, 2, 3, 4));
  atomicCAS(&wide[1], wide[0], wide[2]);
  atomicExch(narrow, cuda::std::atomic_load(count));
}
