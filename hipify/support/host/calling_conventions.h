// The calling conventions of CUDA's callbacks. HIP's callbacks use the default one.
#ifndef HIPIFY_CALLING_CONVENTIONS_H
#define HIPIFY_CALLING_CONVENTIONS_H

#ifndef CUDART_CB
#define CUDART_CB
#endif
#ifndef CUDARTAPI
#define CUDARTAPI
#endif
#ifndef CUDA_CB
#define CUDA_CB
#endif
#ifndef CUDAAPI
#define CUDAAPI
#endif

#endif
