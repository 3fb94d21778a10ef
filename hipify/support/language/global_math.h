// nvcc includes <math.h> by itself. Without it the host has no isnan outside std, and sqrt of a float is a double.
#ifndef HIPIFY_GLOBAL_MATH_H
#define HIPIFY_GLOBAL_MATH_H
#ifdef __HIPCC__

#include <math.h>

#endif
#endif
