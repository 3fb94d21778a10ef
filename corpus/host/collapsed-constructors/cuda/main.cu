#include <cuda.h>

struct Failure {
  int code;
  explicit Failure(cudaError_t status) : code(status) {}
  explicit Failure(CUresult status) : code(-status) {}
};

void record(cudaError_t status);
void record(CUresult status, int line);

int code() { return Failure(cudaGetLastError()).code + cuInit(0); }
