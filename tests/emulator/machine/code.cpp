#include "machine/code.h"

#include <algorithm>
#include <cstdlib>

#include "instructions/opcodes.h"
#include "machine/disassembler.h"

namespace emulator {
namespace {

void decode_and_run(const Operation&, Wave& wave) {
  Instruction& instruction = wave.next[-1];
  const Decoded decoded = decode(instruction, wave.kernel().module->code->gpu);
  if (!decoded.operation) stop(Status::unsupported, "unsupported instruction: %s", decoded.lack.c_str());
  instruction.operation = decoded.operation;
  instruction.operation->run(wave);
}

constexpr Operation UNDECODED{decode_and_run};

}  // namespace

// The lines that matter look like these, and are cut into strings where they lie:
//   0000000000001700 <function>:
//   <tab>s_endpgm      // 000000001700: BFB00000
std::vector<Instruction>& Code::instructions() {
  if (!listing_.empty()) return instructions_;
  listing_ = disassemble(elf_);
  const char* function = "";
  char* rest = listing_.data();
  while (char* line = strsep(&rest, "\n")) {
    if (char* comment = std::strstr(line, "// "); comment && *line == '\t') {
      instructions_.push_back({&UNDECODED, base_ + std::strtoull(comment + 3, nullptr, 16), line + 1, function});
      do *comment-- = '\0';
      while (*comment == ' ');
    } else if (char* name = std::strchr(line, '<'); name && std::strrchr(name, '>')) {
      *std::strrchr(name, '>') = '\0';
      function = name + 1;
    }
  }
  return instructions_;
}

Instruction* Code::at(const void* address) {
  std::vector<Instruction>& all = instructions();
  const auto found = std::partition_point(all.begin(), all.end(), [&](auto& each) { return each.address < address; });
  if (found == all.end() || found->address != address)
    stop(Status::memory_fault, "memory fault: a jump to %p, where there is no instruction", address);
  return &*found;
}

}  // namespace emulator
