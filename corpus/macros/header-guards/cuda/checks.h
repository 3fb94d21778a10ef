#pragma once

#ifdef __DRIVER_TYPES_H__
inline bool failed(cudaError_t status) { return status != cudaSuccess; }
#endif
#ifdef CUDART_VERSION
inline bool is_idle() { return cudaStreamQuery(0) == cudaSuccess; }
#endif
