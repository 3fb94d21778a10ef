#include <cuda_runtime.h>

// Neither the driver's cuInit nor cuRAND's type is in view here.
int cuInit(const char* label) { return label ? cudaSetDevice(0) : -1; }
struct curandState { unsigned seed; };

int start(curandState state) { return cuInit("solver") + state.seed; }
