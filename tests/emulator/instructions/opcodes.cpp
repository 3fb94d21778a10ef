#include "instructions/opcodes.h"

#include <unordered_map>

#include "instructions/lanewise.h"

namespace emulator {
namespace {

auto& decoders() {
  static auto& all = *new std::unordered_map<std::string, Decoder>;
  return all;
}

Decoded decode_one(std::string_view text, const Instruction& instruction, const Gpu& gpu) {
  Statement statement(text, instruction, gpu);
  const auto found = decoders().find(std::string(statement.name));
  if (found == decoders().end()) return {nullptr, std::string(statement.name)};
  const Operation* operation = found->second(statement);
  const std::string lack = statement.lack();
  return {lack.empty() ? operation : nullptr, lack};
}

}  // namespace

void define(std::string_view names, const Decoder& decoder, std::string_view prefix) {
  while (!names.empty()) {
    const size_t length = std::min(names.find(' '), names.size());
    const std::string name = std::string(prefix).append(names, 0, length);
    if (!decoders().emplace(name, decoder).second) stop(Status::unsupported, "%s has two rows", name.c_str());
    names.remove_prefix(std::min(length + 1, names.size()));
  }
}

const Operation* decode_nothing(Statement& statement) {
  static constexpr Operation nothing{[](const Operation&, Wave&) {}};
  statement.ignore_the_rest();
  return &nothing;
}

Decoded decode(const Instruction& instruction, const Gpu& gpu) {
  const std::string_view text = instruction.text;
  const size_t dual = text.find(" :: ");
  const Decoded first = decode_one(text.substr(0, dual), instruction, gpu);
  if (dual == text.npos || !first.operation) return first;
  // RDNA 3 issues two instructions as one. Every v_dual_ opcode is a lanewise one.
  const Decoded second = decode_one(text.substr(dual + 4), instruction, gpu);
  if (!second.operation) return second;
  return {together(*static_cast<const Lanewise*>(first.operation), *static_cast<const Lanewise*>(second.operation))};
}

}  // namespace emulator
