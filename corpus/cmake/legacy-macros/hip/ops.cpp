#include <hip/hip_runtime.h>

int wait() { return hipDeviceSynchronize(); }
