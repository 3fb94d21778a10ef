// A code object's instructions, as LLVM's disassembler lists them.
#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "machine/machine.h"
#include "machine/numbers.h"

namespace emulator {

struct Wave;

// What an instruction does, once it has been decoded.
struct Operation {
  void (*function)(const Operation&, Wave&);
  void run(Wave& wave) const { function(*this, wave); }
};

struct Instruction {
  const Operation* operation;  // at first, one that decodes the instruction
  const u8* address;
  const char* text;
  const char* function;
};

struct Code {
  Code(std::string_view elf, const u8* base, const Gpu& gpu) : gpu(gpu), elf_(elf), base_(base) {}

  // The first call runs the disassembler.
  std::vector<Instruction>& instructions();
  // A jump to where no instruction starts is a memory fault.
  Instruction* at(const void* address);

  const Gpu& gpu;

 private:
  std::string elf_, listing_;
  const u8* base_;
  std::vector<Instruction> instructions_;
};

}  // namespace emulator
