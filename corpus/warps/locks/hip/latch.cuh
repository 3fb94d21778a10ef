#pragma once

struct Latch {
  int taken;
  __device__ bool try_take() { return atomicCAS(&taken, 0, 1) == 0; }
  __device__ void take() {
    while (!try_take()) {}
    __threadfence();
  }
  __device__ void give_back() {
    __threadfence();
    atomicExch(&taken, 0);
  }
};
