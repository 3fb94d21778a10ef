__global__ void twice(float* x) {
#ifdef __CUDA_ARCH__
  static_assert(__CUDA_ARCH__ >= 800, "this needs Ampere");
#endif
#if __CUDA_ARCH__ >= 800
  *x *= 2;
#endif
}
