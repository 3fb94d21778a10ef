// Atomics, one lane after another. They are atomic for the host's threads too.
#include <algorithm>

#include "instructions/addressing.h"
#include "instructions/opcodes.h"
#include "instructions/real_math.h"

namespace emulator {
namespace {

// The new value, from the old one and the operands.
using Update = u64 (*)(u64 old, u64 data, u64 second_data);

struct Row {
  const char* names;  // after global_atomic_ or flat_atomic_
  const char* shared_names;
  const char* shared_returning_names;
  u32 bytes;
  bool has_second_data;
  Update update;
};

template <class Function, class T, class... Second>
constexpr Row row_of(const char* names, const char* shared, const char* returning,
                     T (Function::*)(T, T, Second...) const) {
  const Update update = [](u64 old, u64 data, u64 second) -> u64 {
    using Bits = BitsOf<T>;
    return as<Bits>(Function()(as<T>(Bits(old)), as<T>(Bits(data)), as<Second>(Bits(second))...));
  };
  return {names, shared, returning, sizeof(T), sizeof...(Second) > 0, update};
}

template <class Function>
constexpr Row row(const char* names, const char* shared, const char* returning, Function) {
  return row_of(names, shared, returning, &Function::operator());
}

template <class T>
constexpr T increment(T old, T limit) {
  return old >= limit ? 0 : old + 1;
}

template <class T>
constexpr T decrement(T old, T limit) {
  return old == 0 || old > limit ? limit : old - 1;
}

u32 add_halves(u32 a, u32 b) {
  return pair_of(as<u16>(f16(low_half(a) + low_half(b))), as<u16>(f16(high_half(a) + high_half(b))));
}

u32 add_bfloats(u32 a, u32 b) {
  return pair_of(to_bfloat(low_bfloat(a) + low_bfloat(b)), to_bfloat(high_bfloat(a) + high_bfloat(b)));
}

using std::max, std::min;

constexpr Row ROWS[] = {
    row("swap swap_b32", "", "ds_wrxchg_rtn_b32 ds_storexchg_rtn_b32", [](u32, u32 a) { return a; }),
    row("swap_x2 swap_b64", "", "ds_wrxchg_rtn_b64 ds_storexchg_rtn_b64", [](u64, u64 a) { return a; }),
    row("cmpswap cmpswap_b32", "ds_cmpstore_b32", "ds_cmpstore_rtn_b32",
        [](u32 old, u32 a, u32 b) { return old == b ? a : old; }),
    row("cmpswap_x2 cmpswap_b64", "ds_cmpstore_b64", "ds_cmpstore_rtn_b64",
        [](u64 old, u64 a, u64 b) { return old == b ? a : old; }),
    // CDNA's shared memory takes the two the other way round.
    row("", "ds_cmpst_b32", "ds_cmpst_rtn_b32", [](u32 old, u32 a, u32 b) { return old == a ? b : old; }),
    row("", "ds_cmpst_b64", "ds_cmpst_rtn_b64", [](u64 old, u64 a, u64 b) { return old == a ? b : old; }),

    row("add add_u32", "ds_add_u32", "ds_add_rtn_u32", [](u32 old, u32 a) { return old + a; }),
    row("add_x2 add_u64", "ds_add_u64", "ds_add_rtn_u64", [](u64 old, u64 a) { return old + a; }),
    row("sub sub_u32", "ds_sub_u32", "ds_sub_rtn_u32", [](u32 old, u32 a) { return old - a; }),
    row("sub_x2 sub_u64", "ds_sub_u64", "ds_sub_rtn_u64", [](u64 old, u64 a) { return old - a; }),
    row("", "ds_rsub_u32", "ds_rsub_rtn_u32", [](u32 old, u32 a) { return a - old; }),
    row("", "ds_rsub_u64", "ds_rsub_rtn_u64", [](u64 old, u64 a) { return a - old; }),
    row("inc inc_u32", "ds_inc_u32", "ds_inc_rtn_u32", [](u32 old, u32 a) { return increment(old, a); }),
    row("inc_x2 inc_u64", "ds_inc_u64", "ds_inc_rtn_u64", [](u64 old, u64 a) { return increment(old, a); }),
    row("dec dec_u32", "ds_dec_u32", "ds_dec_rtn_u32", [](u32 old, u32 a) { return decrement(old, a); }),
    row("dec_x2 dec_u64", "ds_dec_u64", "ds_dec_rtn_u64", [](u64 old, u64 a) { return decrement(old, a); }),

    row("smin min_i32", "ds_min_i32", "ds_min_rtn_i32", [](i32 old, i32 a) { return min(old, a); }),
    row("smin_x2 min_i64", "ds_min_i64", "ds_min_rtn_i64", [](i64 old, i64 a) { return min(old, a); }),
    row("umin min_u32", "ds_min_u32", "ds_min_rtn_u32", [](u32 old, u32 a) { return min(old, a); }),
    row("umin_x2 min_u64", "ds_min_u64", "ds_min_rtn_u64", [](u64 old, u64 a) { return min(old, a); }),
    row("smax max_i32", "ds_max_i32", "ds_max_rtn_i32", [](i32 old, i32 a) { return max(old, a); }),
    row("smax_x2 max_i64", "ds_max_i64", "ds_max_rtn_i64", [](i64 old, i64 a) { return max(old, a); }),
    row("umax max_u32", "ds_max_u32", "ds_max_rtn_u32", [](u32 old, u32 a) { return max(old, a); }),
    row("umax_x2 max_u64", "ds_max_u64", "ds_max_rtn_u64", [](u64 old, u64 a) { return max(old, a); }),

    row("and and_b32", "ds_and_b32", "ds_and_rtn_b32", [](u32 old, u32 a) { return old & a; }),
    row("and_x2 and_b64", "ds_and_b64", "ds_and_rtn_b64", [](u64 old, u64 a) { return old & a; }),
    row("or or_b32", "ds_or_b32", "ds_or_rtn_b32", [](u32 old, u32 a) { return old | a; }),
    row("or_x2 or_b64", "ds_or_b64", "ds_or_rtn_b64", [](u64 old, u64 a) { return old | a; }),
    row("xor xor_b32", "ds_xor_b32", "ds_xor_rtn_b32", [](u32 old, u32 a) { return old ^ a; }),
    row("xor_x2 xor_b64", "ds_xor_b64", "ds_xor_rtn_b64", [](u64 old, u64 a) { return old ^ a; }),

    row("add_f32", "ds_add_f32", "ds_add_rtn_f32", [](f32 old, f32 a) { return old + a; }),
    row("add_f64", "ds_add_f64", "ds_add_rtn_f64", [](f64 old, f64 a) { return old + a; }),
    row("min_f32", "ds_min_f32", "ds_min_rtn_f32", [](f32 old, f32 a) { return minimum(old, a); }),
    row("min_f64", "ds_min_f64", "ds_min_rtn_f64", [](f64 old, f64 a) { return minimum(old, a); }),
    row("max_f32", "ds_max_f32", "ds_max_rtn_f32", [](f32 old, f32 a) { return maximum(old, a); }),
    row("max_f64", "ds_max_f64", "ds_max_rtn_f64", [](f64 old, f64 a) { return maximum(old, a); }),
    row("pk_add_f16", "ds_pk_add_f16", "ds_pk_add_rtn_f16", [](u32 old, u32 a) { return add_halves(old, a); }),
    row("pk_add_bf16", "ds_pk_add_bf16", "ds_pk_add_rtn_bf16", [](u32 old, u32 a) { return add_bfloats(old, a); }),
};

template <class Word>
u64 apply(Update update, u8* place, u64 data, u64 second_data) {
  Word* word = reinterpret_cast<Word*>(place);
  Word old = __atomic_load_n(word, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(word, &old, update(old, data, second_data), true, __ATOMIC_SEQ_CST,
                                      __ATOMIC_RELAXED))
    continue;
  return old;
}

const Operation* atomic(Statement& statement, const Row& row, Space space, bool returns) {
  const u16 result = returns ? statement.take_vector_register() : u16(SPARE);
  Addressing addressing(statement, space, row.bytes);
  const u16 data = statement.take_vector_register();
  const u16 second_data = !row.has_second_data     ? data
                          : space == Space::shared ? statement.take_vector_register()
                                                   : data + row.bytes / 4;
  addressing.take_rest(statement);
  return operation([=, &row](Wave& wave) {
    u8* places[MOST_LANES];
    addressing.locate(wave, places);
    for_each_lane(wave.exec(), [&](int lane) {
      const auto pair = [&](u16 reg) { return join(wave.v[reg][lane], wave.v[reg + 1][lane]); };
      const u64 old =
          (row.bytes == 8 ? apply<u64> : apply<u32>)(row.update, places[lane], pair(data), pair(second_data));
      wave.v[result][lane] = old;
      if (row.bytes == 8) wave.v[result + 1][lane] = old >> 32;
    });
  });
}

// Outside shared memory, only the count of operands tells whether the old value is returned.
__attribute__((constructor)) void define_atomics() {
  for (const Row& row : ROWS) {
    define(
        row.names, [&](Statement& s) { return atomic(s, row, Space::global, s.operands_left() == 4); },
        "global_atomic_");
    define(
        row.names, [&](Statement& s) { return atomic(s, row, Space::flat, s.operands_left() == 3); }, "flat_atomic_");
    define(row.shared_names, [&](Statement& s) { return atomic(s, row, Space::shared, false); });
    define(row.shared_returning_names, [&](Statement& s) { return atomic(s, row, Space::shared, true); });
  }
}

}  // namespace
}  // namespace emulator
