// The table of opcodes. Each file in this folder that has rows adds them with `const Table table(ROWS)`, and no
// other file needs to know of it. A row's `names` are whole mnemonics: CDNA's, then RDNA's if it differs.
#pragma once
#include <functional>

#include "instructions/statement.h"

namespace emulator {

// Makes an Operation of a function of the wavefront.
template <class Function>
const Operation* operation(Function function) {
  struct Closure : Operation {
    Function body;
  };
  return new Closure{{[](const Operation& self, Wave& wave) { static_cast<const Closure&>(self).body(wave); }},
                     function};
}

using Decoder = std::function<const Operation*(Statement&)>;

// Gives the decoder to each of the space-separated names, after the prefix.
void define(std::string_view names, const Decoder&, std::string_view prefix = "");

struct Table {
  // A row has `names` and `decode(Statement&)`.
  template <class Row, size_t Count>
  explicit Table(const Row (&rows)[Count]) {
    for (const Row& row : rows) define(row.names, [&row](Statement& statement) { return row.decode(statement); });
  }
};

// A row that shares its shape with no other.
struct SpecialRow {
  const char* names;
  const Operation* (*decode)(Statement&);
};

// For an instruction that changes nothing here, whatever its operands.
const Operation* decode_nothing(Statement&);

struct Decoded {
  const Operation* operation;
  std::string lack;  // if there is no operation: the opcode, and what about it is unknown
};

Decoded decode(const Instruction&, const Gpu&);

}  // namespace emulator
