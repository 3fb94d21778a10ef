#pragma once

typedef struct ihipStream_t* hipStream_t;
void settle(hipStream_t stream);

#ifdef SOLVER_CPU_ONLY
inline int hipDeviceSynchronize() { return 0; }
#endif
