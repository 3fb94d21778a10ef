#include <cstdio>

__global__ void architecture(int* out) {
#ifdef __CUDA_ARCH__
  *out = __CUDA_ARCH__;
#endif
}

__global__ void scale(int* value, bool is_recent) {
#if __CUDA_ARCH__ >= 800
  if (is_recent) *value *= 2;
#endif
  if (!is_recent) *value += *value;
}

int main() {
  cudaDeviceProp device;
  cudaFuncAttributes kernel;
  int major, minor, runtime, driver, *out;
  cudaGetDeviceProperties(&device, 0);
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0);
  cudaFuncGetAttributes(&kernel, architecture);
  cudaRuntimeGetVersion(&runtime);
  cudaDriverGetVersion(&driver);
  cudaMallocManaged(&out, 2 * sizeof *out);
  out[1] = 21;
  architecture<<<1, 1>>>(out);
  scale<<<1, 1>>>(out + 1, device.major >= 8);
  cudaDeviceSynchronize();
  printf("properties %d, attributes %d\n", device.major * 100 + device.minor * 10 == *out, major * 100 + minor * 10 == *out);
  printf("kernel %d, scaled %d\n", kernel.ptxVersion * 10 == *out, out[1]);
  printf("runtime %d, driver %d\n", runtime == CUDART_VERSION, driver < 2 * CUDART_VERSION);
}
