#include <cuda_runtime.h>
#error "this stands for code that only nvcc compiles"
