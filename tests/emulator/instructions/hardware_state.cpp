// Clocks, modes, messages and the other state that has instructions of its own.
#include "instructions/opcodes.h"
#include "machine/counters.h"

namespace emulator {
namespace {

enum HardwareRegister { MODE = 1, HW_ID = 4, XCC_ID = 20, HW_ID1 = 23, HW_ID2 = 24, SHADER_CYCLES = 29 };
constexpr int RDNA_FLAT_SCRATCH_LO = 20, RDNA_FLAT_SCRATCH_HI = 21;
enum Message { INTERRUPT = 1, DEALLOCATE_REGISTERS = 3, GET_DOORBELL = 128, GET_REAL_TIME = 131 };

// hwreg(id, first, width)
struct Field {
  explicit Field(Statement& statement)
      : id(bit_field(statement.encoding(), 0, 6)),
        first(bit_field(statement.encoding(), 6, 5)),
        width(bit_field(statement.encoding(), 11, 5) + 1) {
    statement.take_operand();
  }
  std::string name() const { return "hardware register " + std::to_string(id); }
  u32 id, first, width;
};

template <class T>
const Operation* read_clock(u16 result, u64 (*clock)()) {
  return operation([=](Wave& wave) { write_at(&wave.s[result], T(clock())); });
}

const Operation* get_register(Statement& statement) {
  const u16 result = statement.take_scalar_result();
  const Field field(statement);
  const bool is_rdna = statement.gpu.family == Family::rdna3;
  if (is_rdna && field.id == SHADER_CYCLES)  // It has 20 bits, and wraps.
    return operation(
        [=](Wave& wave) { wave.s[result] = bit_field(shader_cycles() & low_bits(20), field.first, field.width); });
  // Every wavefront is in the first slot of the first compute unit.
  const bool is_place = is_rdna ? field.id == HW_ID1 || field.id == HW_ID2 : field.id == HW_ID || field.id == XCC_ID;
  if (!is_place) statement.refuse(field.name());
  return operation([=](Wave& wave) { wave.s[result] = 0; });
}

// MODE's low byte has two bits each for the rounding of floats, the rounding of the other reals, the denormals of
// floats, and the denormals of the others.
void set_mode(Wave& wave, u32 value, u32 first, u32 width) {
  constexpr u32 keeping = 0xf0, flushing = 0xc0;
  const u32 mask = low_bits(width) << first;
  const u32 mode = ((wave.flushes_denormals ? flushing : keeping) & ~mask) | (value << first & mask);
  if (mode != keeping && mode != flushing) stop(Status::unsupported, "unsupported floating-point mode: %#x", mode);
  wave.flushes_denormals = mode == flushing;
}

const Operation* set_register(Statement& statement) {
  const Field field(statement);
  const ScalarSource value = statement.take_scalar_source(type_of<u32>);
  if (statement.gpu.family == Family::rdna3 && (field.id == RDNA_FLAT_SCRATCH_LO || field.id == RDNA_FLAT_SCRATCH_HI))
    return decode_nothing(statement);
  if (field.id != MODE || field.first + field.width > 8) statement.refuse(field.name());
  return operation([=](Wave& wave) { set_mode(wave, value.read<u32>(wave), field.first, field.width); });
}

template <u32 first>
const Operation* set_mode_nibble(Statement& statement) {
  return operation([value = statement.take_operand().value](Wave& wave) { set_mode(wave, value, first, 4); });
}

// Host calls are served without their interrupt.
const Operation* send_message(Statement& statement) {
  const u32 message = bit_field(statement.encoding(), 0, 8);
  if (message != INTERRUPT && message != DEALLOCATE_REGISTERS) statement.refuse("message " + std::to_string(message));
  return decode_nothing(statement);
}

template <class T>
const Operation* ask(Statement& statement) {
  const u16 result = statement.take_scalar_result();
  const u32 message = bit_field(statement.encoding(), 0, 8);
  statement.ignore_the_rest();
  if (message == GET_REAL_TIME) return read_clock<T>(result, real_time_ticks);
  if (message != GET_DOORBELL) statement.refuse("message " + std::to_string(message));
  return operation([=](Wave& wave) { write_at(&wave.s[result], T(0)); });
}

// Until it is turned off, M0 is added to the numbers of the vector registers in the operands that the mode names.
const Operation* turn_indexing_on(Statement& statement) {
  const ScalarSource index = statement.take_scalar_source(type_of<u32>);
  const u8 operands = bit_field(statement.encoding(), 8, 4);
  statement.ignore_the_rest();
  return operation([=](Wave& wave) {
    wave.s[M0] = index.read<u8>(wave);
    wave.indexed_operands = operands;
  });
}

// Arrays in scalar registers, indexed by M0.
template <class T, bool indexes_result>
const Operation* move_relative(Statement& statement) {
  const u16 result = statement.take_scalar_result();
  const ScalarSource source = statement.take_scalar_source(type_of<T>);
  return operation([=](Wave& wave) {
    const u64 indexed = u64(indexes_result ? result : source.reg) + wave.s[M0];
    if (indexed + sizeof(T) / 4 > VCC) return;
    if (indexes_result) write_at(&wave.s[indexed], source.read<T>(wave));
    else write_at(&wave.s[result], read_at<T>(&wave.s[indexed]));
  });
}

constexpr SpecialRow ROWS[] = {
    {"s_memtime", [](Statement& statement) { return read_clock<u64>(statement.take_scalar_result(), shader_cycles); }},
    {"s_memrealtime",
     [](Statement& statement) { return read_clock<u64>(statement.take_scalar_result(), real_time_ticks); }},
    {"s_getreg_b32", get_register},
    {"s_setreg_b32 s_setreg_imm32_b32", set_register},
    {"s_round_mode", set_mode_nibble<0>},
    {"s_denorm_mode", set_mode_nibble<4>},
    {"s_sendmsg", send_message},
    {"s_sendmsg_rtn_b32", ask<u32>},
    {"s_sendmsg_rtn_b64", ask<u64>},
    {"s_set_gpr_idx_on", turn_indexing_on},
    {"s_set_gpr_idx_off", [](Statement&) { return operation([](Wave& wave) { wave.indexed_operands = 0; }); }},
    {"s_movrels_b32", move_relative<u32, false>},
    {"s_movrels_b64", move_relative<u64, false>},
    {"s_movreld_b32", move_relative<u32, true>},
    {"s_movreld_b64", move_relative<u64, true>},
};
const Table table(ROWS);

}  // namespace
}  // namespace emulator
