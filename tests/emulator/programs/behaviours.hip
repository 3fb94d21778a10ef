// Runs the scene that its argument names. Most of them go wrong in one way.
#include <hip/hip_runtime.h>

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <string>

__global__ void store(int* place) { place[threadIdx.x] = 1; }

// The lanes that wait never let the one that holds the lock go on.
__global__ void spin(int* lock) {
  while (atomicCAS(lock, 0, 1)) continue;
  __builtin_amdgcn_wave_barrier();
  atomicExch(lock, 0);
}

__global__ void insist(int value) { assert(value == 0); }

__global__ void cube_map(float* x) { x[0] = __builtin_amdgcn_cubeid(x[0], x[1], x[2]); }

__global__ void idle(int rounds) {
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) asm volatile("s_nop 0");
}

__global__ void greet() {
  int* own = static_cast<int*>(malloc(sizeof(int)));
  *own = threadIdx.x;
  if (threadIdx.x % 64 == 5) printf("%s %*d %.2f%%\n", "a string of more than one word", 4, *(volatile int*)own, 1.5);
  free(own);
}

// The first block can end only after the last has run.
__global__ void wait_for_last_block(volatile int* flag) {
  if (blockIdx.x == gridDim.x - 1) *flag = 1;
  while (!*flag) continue;
}

__global__ void read_clocks() {
  long long most = 0;
  const long long start = wall_clock64();
  for (int round = 0; round < 20000; ++round) most = max(most, (long long)__builtin_readcyclecounter());
  printf("%s, time %s\n", most >> 20 ? "wide" : most >> 19 ? "20 bits" : "stuck", wall_clock64() > start ? "passes" : "stands");
}

__global__ void read_unwritten(int index) {
  __shared__ volatile int shared[8];
  printf("%d\n", shared[index]);
}

int main(int, char** arguments) {
  const std::string scene = arguments[1];
  int *memory, on_host[64];
  if (hipMalloc(&memory, 1024) || hipMemset(memory, 0, 1024)) return 1;
  if (scene == "host-pointer") store<<<1, 64>>>(on_host);
  if (scene == "past-the-end") store<<<1, 64>>>(memory + (1 << 20));
  if (scene == "freed" && !hipFree(memory)) store<<<1, 64>>>(memory);
  if (scene == "spin") spin<<<1, 64>>>(memory);
  if (scene == "assert") insist<<<1, 1>>>(1);
  if (scene == "cube-map") cube_map<<<1, 1>>>(reinterpret_cast<float*>(memory));
  if (scene == "idle") idle<<<3, 128>>>(std::atoi(arguments[2]));
  if (scene == "greet") greet<<<1, 128>>>();
  if (scene == "wait") wait_for_last_block<<<3, 1>>>(memory);
  if (scene == "clocks") read_clocks<<<1, 1>>>();
  if (scene == "unwritten") read_unwritten<<<1, 1>>>(3);
  return hipGetLastError() || hipDeviceSynchronize();
}
