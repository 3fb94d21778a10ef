#pragma once

typedef struct CUstream_st* cudaStream_t;
void settle(cudaStream_t stream);

#ifdef SOLVER_CPU_ONLY
inline int cudaDeviceSynchronize() { return 0; }
#endif
