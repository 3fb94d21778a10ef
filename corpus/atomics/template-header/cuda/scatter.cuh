#pragma once

template <class T>
__global__ void scatter(T* out, const T* in, const int* place) {
  atomicAdd(out + place[threadIdx.x], in[threadIdx.x]);
}
