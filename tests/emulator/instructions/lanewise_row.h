// A row for a lanewise opcode: `row("v_add_f32", [](f32 a, f32 b) { return a + b; })`.
// The function's signature is the shape of the operands. A `bool` is the lane's bit in a mask.
#pragma once
#include <algorithm>
#include <limits>
#include <utility>

#include "instructions/lanewise.h"
#include "instructions/results.h"

namespace emulator {

// How an opcode departs from "a result, then the sources".
enum class Form : u8 {
  plain,
  accumulates,     // The last source is the result's register.
  keeps_half,      // A 16-bit result leaves the rest of its register on CDNA too. RDNA's all do.
  implies_vcc,     // The last source is VCC.
  writes_exec,     // A comparison whose result is the new EXEC.
  indexes_source,  // by M0
  indexes_result,
};

struct LanewiseRow {
  const char* names;
  Compute compute, compute_clamped;
  Type result, sources[3];
  bool has_flags;
  Form form;

  int source_count() const { return (sources[0].bits > 0) + (sources[1].bits > 0) + (sources[2].bits > 0); }
  // Takes `clamp`, and gives an instruction with no operands yet.
  Lanewise start(Statement&) const;
  const Operation* decode(Statement&) const;
};

template <class T>
T get_lane(const u32* words, size_t lane) {
  if constexpr (sizeof(T) == 8) return as<T>(join(words[lane], words[lane + MOST_LANES]));
  else if constexpr (sizeof(T) == 4) return as<T>(words[lane]);
  else if constexpr (sizeof(T) == 2) return as<T>(u16(words[lane]));
  else return words[lane] != 0;
}

template <class T>
void set_lane(u32* words, size_t lane, T value) {
  if constexpr (sizeof(T) == 8) words[lane] = as<u64>(value), words[lane + MOST_LANES] = as<u64>(value) >> 32;
  else if constexpr (sizeof(T) == 4) words[lane] = as<u32>(value);
  else if constexpr (sizeof(T) == 2) words[lane] = as<u16>(value);
  else words[lane] = -u32(value);
}

template <class T>
constexpr T saturate(i64 exact) {
  return std::clamp<i64>(exact, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
}

template <class Function, bool clamps, class Result, class... Sources, size_t... K>
constexpr Compute compute_with(std::index_sequence<K...>) {
  return [](const u32* a, const u32* b, const u32* c, u32* results, u32* flags, size_t groups) {
    const u32* const sources[] = {a, b, c};
    // The result may be one of the sources, but no lane touches another's words.
#pragma clang loop vectorize(assume_safety) interleave(disable) unroll(disable)
    for (size_t lane = 0; lane < groups * GROUP; ++lane) {
      const Result result = Function()(get_lane<Sources>(sources[K], lane)...);
      if constexpr (is_flagged<Result>) set_lane(results, lane, result.value), set_lane(flags, lane, result.flag);
      else if constexpr (clamps) set_lane(results, lane, saturate<Value<Result>>(result.exact));
      else if constexpr (is_clampable<Result>) set_lane(results, lane, Value<Result>(result.exact));
      else set_lane(results, lane, result);
    }
  };
}

template <class Function, class Result, class... Sources>
constexpr LanewiseRow row_of(const char* names, Result (Function::*)(Sources...) const, Form form) {
  constexpr std::index_sequence_for<Sources...> indices;
  LanewiseRow row{names,
                  compute_with<Function, false, Result, Sources...>(indices),
                  nullptr,
                  type_of<Value<Result>>,
                  {type_of<Sources>...},
                  is_flagged<Result>,
                  form};
  if constexpr (is_clampable<Result>) row.compute_clamped = compute_with<Function, true, Result, Sources...>(indices);
  return row;
}

template <class Function>
constexpr LanewiseRow row(const char* names, Function, Form form = Form::plain) {
  return row_of(names, &Function::operator(), form);
}

}  // namespace emulator
