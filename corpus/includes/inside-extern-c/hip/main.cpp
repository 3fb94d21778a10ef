#include "hip/hip_runtime.h"

extern "C" {
#include <hip/hip_runtime.h>

int start(void) { return hipInit(0); }
}
