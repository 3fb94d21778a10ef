// Stands for an error code that CUDA has and ROCm never returns, so that a comparison with it is false.
#ifndef HIPIFY_ABSENT_RESULTS_H
#define HIPIFY_ABSENT_RESULTS_H

#define HIPIFY_NEVER_RETURNED(code) 0x7fffffff

#endif
