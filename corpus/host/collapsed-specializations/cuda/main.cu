#include <cuda.h>

template <class Status>
struct Success;
template <>
struct Success<cudaError_t> { static constexpr int value = cudaSuccess; };
template <>
struct Success<CUresult> { static constexpr int value = CUDA_SUCCESS; };
