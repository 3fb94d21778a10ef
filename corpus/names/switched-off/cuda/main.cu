#include <cuda_runtime.h>

#ifdef PROBE_NVIDIA_DRIVER
// hipify: off
#include <cuda.h>
int probe() { return cuInit(0); }
// hipify: on
#endif

const char* hint = "// hipify: off";
int settle() { return cudaDeviceSynchronize(); }
