#include <cstdio>
#include <cuda.h>

void upload(CUdeviceptr to, const int* rows, size_t row, CUstream stream) {
  CUDA_MEMCPY2D plane = {};
  plane.srcMemoryType = CU_MEMORYTYPE_HOST;
  plane.srcHost = rows;
  plane.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  plane.dstDevice = to;
  plane.srcPitch = plane.dstPitch = plane.WidthInBytes = row;
  plane.Height = 2;
  cuMemcpy2DAsync(&plane, stream);
}

int main() {
  int* image;
  cudaStream_t stream;
  cudaMalloc(&image, 12 * sizeof *image);
  cudaStreamCreate(&stream);
  const size_t row = 2 * sizeof *image;

  int rows[4] = {1, 2, 3, 4};
  cudaMemcpy2DAsync(image, row, rows, row, row, 2, cudaMemcpyHostToDevice, stream);

  rows[3] = 5;
  cudaMemcpy3DParms box = {};
  box.srcPtr = make_cudaPitchedPtr(rows, row, row, 2);
  box.dstPtr = make_cudaPitchedPtr(image + 4, row, row, 2);
  box.extent = make_cudaExtent(row, 2, 1);
  box.kind = cudaMemcpyDefault;
  cudaMemcpy3DAsync(&box, stream);

  rows[3] = 6;
  upload((CUdeviceptr)(image + 8), rows, row, stream);

  rows[3] = 7;
  int back[12];
  cudaMemcpyAsync(back, image, sizeof back, cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  printf("%d %d %d\n", back[3], back[7], back[11]);
}
