// Qualifiers that nvcc took from another declaration of the same function. Other compilers see nothing.
#ifndef HIPIFY_EXECUTION_SPACES_H
#define HIPIFY_EXECUTION_SPACES_H

#ifdef __HIPCC__
#define HIPIFY_ALSO_HOST __attribute__((host))
#define HIPIFY_ALSO_DEVICE __attribute__((device))
#else
#define HIPIFY_ALSO_HOST
#define HIPIFY_ALSO_DEVICE
#endif

#endif
