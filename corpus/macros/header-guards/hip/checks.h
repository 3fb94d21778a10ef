#pragma once

#ifdef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
inline bool failed(hipError_t status) { return status != hipSuccess; }
#endif
#ifdef HIP_VERSION
inline bool is_idle() { return hipStreamQuery(0) == hipSuccess; }
#endif
