#include "chain.cuh"

__device__ void nested(unsigned* r, const unsigned* a) {
  BOTH(r, a)
}

__device__ void mixed(unsigned* r, const unsigned* a) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(r[0]) : "r"(a[0]));
  LAST(r[1], a[1])
}

__device__ void no_carry(unsigned* r) {
  COUNT(r[0]);
}

__device__ void only_the_end(unsigned* r, const unsigned* a) {
  LAST(r[1], a[1])
}
