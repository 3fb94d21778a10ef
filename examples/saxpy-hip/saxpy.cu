#include <cstdio>
#include <hip/hip_runtime.h>

__global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}

int main() {
  const int n = 1024;
  float *x, *y;
  if (hipMallocManaged(&x, n * sizeof(float)) != hipSuccess) return 1;
  if (hipMallocManaged(&y, n * sizeof(float)) != hipSuccess) return 1;
  for (int i = 0; i < n; ++i) x[i] = y[i] = float(i);

  saxpy<<<n / 256, 256>>>(n, 2.0f, x, y);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  std::printf("y[100] = %g\n", y[100]);
}
