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
