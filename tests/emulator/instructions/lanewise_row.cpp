// Decodes the operands and modifiers of lanewise instructions.
#include "instructions/lanewise_row.h"

namespace emulator {
namespace {

using Rest = Destination::Rest;

constexpr std::pair<std::string_view, Part> SDWA_PARTS[] = {
    {"BYTE_0", {0, 8}},   {"BYTE_1", {8, 8}},    {"BYTE_2", {16, 8}}, {"BYTE_3", {24, 8}},
    {"WORD_0", LOW_HALF}, {"WORD_1", HIGH_HALF}, {"DWORD", {}},
};

void take_part(Statement& statement, std::string_view key, Part& part) {
  const auto value = statement.take_modifier(key);
  for (const auto& [name, named] : SDWA_PARTS)
    if (value == name) part = named;
}

void take_sdwa(Statement& statement, Lanewise& instruction) {
  take_part(statement, "src0_sel", instruction.sources[0].part);
  take_part(statement, "src1_sel", instruction.sources[1].part);
  take_part(statement, "dst_sel", instruction.result.part);
  const auto unused = statement.take_modifier("dst_unused");
  instruction.result.rest = unused == "UNUSED_PRESERVE" ? Rest::keep
                            : unused == "UNUSED_SEXT"   ? Rest::sign
                                                        : Rest::zero;
}

// op_sel has a bit for each source, then one for the result. A set bit means the high half.
void take_halves(Statement& statement, Lanewise& instruction, size_t source_count) {
  const std::vector<int> is_high = statement.take_list("op_sel");
  for (size_t k = 0; k < is_high.size(); ++k) {
    if (!is_high[k]) continue;
    if (k < source_count) instruction.sources[k].part = HIGH_HALF;
    else if (k + 1 == is_high.size() && instruction.result.type.bits == 16) instruction.result.part = HIGH_HALF;
    else statement.refuse("this op_sel");
  }
}

}  // namespace

Lanewise LanewiseRow::start(Statement& statement) const {
  Lanewise instruction{.compute = compute, .result = {.type = result}};
  if (statement.take_modifier("clamp")) {
    if (compute_clamped) instruction.compute = compute_clamped;
    else if (result.is_real) instruction.result.clamps = true;
    else statement.refuse("clamp");
  }
  return instruction;
}

const Operation* LanewiseRow::decode(Statement& statement) const {
  const bool is_rdna = statement.gpu.family == Family::rdna3;
  Lanewise instruction = start(statement);
  instruction.writes_exec = form == Form::writes_exec;
  instruction.indexed_operands = form == Form::indexes_source   ? INDEXES_SOURCE
                                 : form == Form::indexes_result ? INDEXES_RESULT
                                                                : 0;

  Destination& destination = instruction.result;
  if (result.bits == 1) {
    destination.reg = instruction.writes_exec && is_rdna ? u16(SINK) : statement.take_scalar_result();
  } else {
    const Operand operand = statement.take_operand();
    if (!operand.is_vector()) statement.refuse("a result that is no vector register");
    destination.reg = operand.reg;
    destination.part = operand.part;
  }
  if (has_flags) instruction.flags = statement.take_scalar_result();

  const int written_sources = source_count() - (form == Form::accumulates || form == Form::implies_vcc);
  for (int k = 0; k < written_sources; ++k) instruction.sources[k] = Source(statement.take_operand(), sources[k]);

  if (statement.is_sdwa) {
    take_sdwa(statement, instruction);
  } else {
    take_halves(statement, instruction, written_sources);
    if (result.bits == 16 && (is_rdna || form == Form::keeps_half)) {
      if (destination.part.is_whole()) destination.part = LOW_HALF;
      destination.rest = Rest::keep;
    }
  }
  if (form == Form::implies_vcc)
    instruction.sources[2] = Source({.kind = Operand::Kind::scalar, .reg = VCC}, sources[2]);
  if (form == Form::accumulates)
    instruction.sources[2] =
        Source({.kind = Operand::Kind::vector, .part = destination.part, .reg = destination.reg}, sources[2]);
  if (result.is_real) destination.scale = f32(statement.take_number("mul", 1)) / statement.take_number("div", 1);
  instruction.dpp = take_dpp(statement);
  return finished(instruction);
}

}  // namespace emulator
