// The mean square of the values that are not zero, over every GPU of this machine.
#include <cstdio>
#include <vector>

#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <nccl.h>

#include "check.h"
#include "count.h"

struct Share {
  cudaStream_t stream;
  cublasHandle_t blas;
  float *values;
  float *totals;  // The sum of squares, then the count.
};

static Share start_share(int device, const std::vector<float> &values) {
  Share share;
  const int n = static_cast<int>(values.size());
  CHECK(cudaSetDevice(device));
  CHECK(cudaStreamCreate(&share.stream));
  CHECK(cudaMalloc(&share.values, n * sizeof(float)));
  CHECK(cudaMalloc(&share.totals, 2 * sizeof(float)));
  CHECK(cudaMemcpyAsync(share.values, values.data(), n * sizeof(float), cudaMemcpyHostToDevice, share.stream));
  CHECK(cudaMemsetAsync(share.totals, 0, 2 * sizeof(float), share.stream));

  CHECK(cublasCreate(&share.blas));
  CHECK(cublasSetStream(share.blas, share.stream));
  CHECK(cublasSetPointerMode(share.blas, CUBLAS_POINTER_MODE_DEVICE));
  CHECK(cublasSdot(share.blas, n, share.values, 1, share.values, 1, share.totals));
  CHECK(count_nonzero(share.values, n, share.totals + 1, share.stream));
  return share;
}

int main() {
  int devices = 0;
  CHECK(cudaGetDeviceCount(&devices));
  std::vector<ncclComm_t> communicators(devices);
  CHECK(ncclCommInitAll(communicators.data(), devices, nullptr));

  std::vector<float> values(3000);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i % 3);
  std::vector<Share> shares;
  for (int device = 0; device < devices; ++device) shares.push_back(start_share(device, values));

  CHECK(ncclGroupStart());
  for (int device = 0; device < devices; ++device) {
    const Share &share = shares[device];
    CHECK(ncclAllReduce(share.totals, share.totals, 2, ncclFloat, ncclSum, communicators[device], share.stream));
  }
  CHECK(ncclGroupEnd());

  float totals[2];
  for (int device = 0; device < devices; ++device) {
    const Share &share = shares[device];
    CHECK(cudaSetDevice(device));
    CHECK(cudaStreamSynchronize(share.stream));
    CHECK(cudaMemcpy(totals, share.totals, sizeof totals, cudaMemcpyDeviceToHost));
    CHECK(ncclCommDestroy(communicators[device]));
    CHECK(cublasDestroy(share.blas));
    CHECK(cudaFree(share.values));
    CHECK(cudaFree(share.totals));
    CHECK(cudaStreamDestroy(share.stream));
  }
  std::printf("mean square: %g\n", totals[0] / totals[1]);  // 2.5
}
