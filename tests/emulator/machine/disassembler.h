// Runs llvm-objdump, so that the emulator needs no decoder of binary instructions.
#pragma once
#include <string>
#include <string_view>

namespace emulator {

std::string disassemble(std::string_view elf);

}  // namespace emulator
