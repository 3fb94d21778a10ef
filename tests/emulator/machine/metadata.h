// What the compiler says about each kernel, in a MessagePack note.
#pragma once
#include <string_view>

#include "machine/machine.h"

namespace emulator {

// Fills module.kernels from the .note section. The module's symbols have to be there already.
void read_kernels(std::string_view notes, Module& module);

}  // namespace emulator
