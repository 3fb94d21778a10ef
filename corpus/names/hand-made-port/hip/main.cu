#include <hip/hip_runtime.h>
#include "vendor.h"

int reset() { return hipDeviceReset() + kVendor; }
