#include <hip/hip_runtime.h>

// Neither the driver's cuInit nor cuRAND's type is in view here.
int cuInit(const char* label) { return label ? hipSetDevice(0) : -1; }
struct curandState { unsigned seed; };

int start(curandState state) { return cuInit("solver") + state.seed; }
