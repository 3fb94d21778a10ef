#include <ATen/core/Tensor.h>
#include <torch/library.h>

#include "cuda/rows.h"

// The wheel has no GPU back end, so the tensor stays on the CPU.
static void spread(at::Tensor rows) {
  const cudaError_t status = spread_sums(rows.data_ptr<float>(), rows.size(0));
  TORCH_CHECK(status == cudaSuccess, cudaGetErrorString(status));
}

TORCH_LIBRARY(rows, library) { library.def("spread", spread); }
