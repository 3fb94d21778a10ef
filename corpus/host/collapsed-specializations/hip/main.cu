#include <hip/hip_runtime.h>

template <class Status>
struct Success;
template <>
struct Success<hipError_t> { static constexpr int value = hipSuccess; };
template <>
struct Success<hipError_t> { static constexpr int value = hipSuccess; };
