// The GPUs that can be emulated.
#pragma once
#include <string_view>

#include "machine/machine.h"

namespace emulator {

// Null if it is none of them.
const Gpu* find_gpu(std::string_view name);

}  // namespace emulator
