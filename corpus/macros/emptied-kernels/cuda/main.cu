#define AMPERE 800
#if __CUDA_ARCH__ >= 900
#define HAS_CLUSTERS
#endif
#define NO_DEVICE_CODE __trap()

__global__ void twice(float* x, int n) {
  const int i = threadIdx.x;
  if (i >= n) return;
#if __CUDA_ARCH__ >= AMPERE
  x[i] *= 2;
#endif
}

__global__ void in_clusters(float* x) {
  x[0] = 0;
#ifdef HAS_CLUSTERS
  x[1] = 1;
#else
  NO_DEVICE_CODE;
#endif
}

__device__ float unanswered(float x) {
#if __CUDA_ARCH__ >= 750
  return tanhf(x);
#else
  __trap();
  return 0;
#endif
}

__device__ void warm_cache(const float* x) {
#if __CUDA_ARCH__ >= 800
  __ldg(x);
#endif
}

__global__ void either_way(float* x) {
#if __CUDA_ARCH__ >= 800
  *x = fmaf(*x, 2, 0);
#else
  *x *= 2;
#endif
}
