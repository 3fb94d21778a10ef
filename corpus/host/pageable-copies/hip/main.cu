#include "hipify_support/pageable_copies.h"
#include <cstdio>
#include <hip/hip_runtime.h>

void upload(hipDeviceptr_t to, const int* rows, size_t row, hipStream_t stream) {
  hip_Memcpy2D plane = {};
  plane.srcMemoryType = hipMemoryTypeHost;
  plane.srcHost = rows;
  plane.dstMemoryType = hipMemoryTypeDevice;
  plane.dstDevice = to;
  plane.srcPitch = plane.dstPitch = plane.WidthInBytes = row;
  plane.Height = 2;
  hipifyDrvMemcpy2DAsync(&plane, stream);
}

int main() {
  int* image;
  hipStream_t stream;
  hipMalloc(&image, 12 * sizeof *image);
  hipStreamCreate(&stream);
  const size_t row = 2 * sizeof *image;

  int rows[4] = {1, 2, 3, 4};
  hipifyMemcpy2DAsync(image, row, rows, row, row, 2, hipMemcpyHostToDevice, stream);

  rows[3] = 5;
  hipMemcpy3DParms box = {};
  box.srcPtr = make_hipPitchedPtr(rows, row, row, 2);
  box.dstPtr = make_hipPitchedPtr(image + 4, row, row, 2);
  box.extent = make_hipExtent(row, 2, 1);
  box.kind = hipMemcpyDefault;
  hipifyMemcpy3DAsync(&box, stream);

  rows[3] = 6;
  upload((hipDeviceptr_t)(image + 8), rows, row, stream);

  rows[3] = 7;
  int back[12];
  hipMemcpyAsync(back, image, sizeof back, hipMemcpyDeviceToHost, stream);
  hipStreamSynchronize(stream);
  printf("%d %d %d\n", back[3], back[7], back[11]);
}
