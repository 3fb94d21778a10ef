// Größe
#include <hip/hip_runtime.h>
int size(size_t* a, size_t* b) { return hipMemGetInfo(a, b); }
