#include <cuda_runtime.h>
#include "vendor.h"

int reset() { return cudaDeviceReset() + kVendor; }
