#include "hipify_support/distinct_handles.h"
#include "hip/hip_runtime.h"
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>
#include <hipsparse/hipsparse.h>
#include <memory>
#include <type_traits>

struct Closer {
  void operator()(cublasHandle_t handle) const { hipblasDestroy(handle); }
  void operator()(cusparseHandle_t handle) const { hipsparseDestroy(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Closer>;

void open_and_close(cusparseHandle_t* sparse) {
  cublasHandle_t dense;
  hipblasCreate(hipify_handle_address(&dense));
  hipsparseCreate(hipify_handle_address(sparse));
  Owned<cublasHandle_t> first(dense);
  Owned<cusparseHandle_t> second(*sparse);
}

template <class Backend>
void describe(Backend& backend, int* offsets, int* columns, float* values) {
  hipsparseCreate(hipify_handle_address(&backend.handle));
  cusparseSpMatDescr_t matrix;
  hipsparseCreateCsr(hipify_handle_address(&matrix), 1, 1, 1, offsets, columns, values, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_32I,
                    HIPSPARSE_INDEX_BASE_ZERO, HIP_R_32F);
  hipsparseDestroySpMat(matrix);
}

struct Sparse {
  cusparseHandle_t handle;
};
template void describe(Sparse&, int*, int*, float*);
