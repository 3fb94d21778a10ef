#include <cublas_v2.h>
#include <cusparse.h>
#include <memory>
#include <type_traits>

struct Closer {
  void operator()(cublasHandle_t handle) const { cublasDestroy(handle); }
  void operator()(cusparseHandle_t handle) const { cusparseDestroy(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Closer>;

void open_and_close(cusparseHandle_t* sparse) {
  cublasHandle_t dense;
  cublasCreate(&dense);
  cusparseCreate(sparse);
  Owned<cublasHandle_t> first(dense);
  Owned<cusparseHandle_t> second(*sparse);
}

template <class Backend>
void describe(Backend& backend, int* offsets, int* columns, float* values) {
  cusparseCreate(&backend.handle);
  cusparseSpMatDescr_t matrix;
  cusparseCreateCsr(&matrix, 1, 1, 1, offsets, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                    CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseDestroySpMat(matrix);
}

struct Sparse {
  cusparseHandle_t handle;
};
template void describe(Sparse&, int*, int*, float*);
