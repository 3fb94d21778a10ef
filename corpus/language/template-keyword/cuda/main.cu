#include <cstdio>

template <class T>
struct Convert {
  template <int N>
  __device__ static T times(T x) { return x * N; }
};

template <class T>
__global__ void scale(T* v) {
  v[0] = Convert<T>::times<2>(v[0]);
  v[1] = Convert<float>::times<3>(v[1]);
}

template __global__ void scale<float>(float*);

int main() {
  float* out;
  cudaMallocManaged(&out, 2 * sizeof *out);
  out[0] = 5, out[1] = 7;
  scale<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 2; ++i) printf("%g\n", out[i]);
}
