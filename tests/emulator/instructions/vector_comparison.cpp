// Comparisons. The opcodes are v_cmp_CONDITION_TYPE, and v_cmpx_CONDITION_TYPE which also sets EXEC.
#include "instructions/lanewise_row.h"
#include "instructions/real_math.h"

namespace emulator {
namespace {

// The bit that v_cmp_class tests: signalling and quiet NaNs, then from -infinity through the zeros to +infinity.
template <class Bits>
constexpr int class_of(Bits bits, int fraction_bits) {
  const Bits size = Bits(bits << 1) >> 1, least_normal = Bits(1) << fraction_bits;
  const Bits infinity = (Bits(-1) >> 1) & ~(least_normal - 1);
  if (size > infinity) return bit(size, fraction_bits - 1);
  const int rank = (size > 0) + (size >= least_normal) + (size == infinity);
  return bits == size ? 6 + rank : 5 - rank;
}

template <class T>
constexpr LanewiseRow ORDERS[] = {
    row("lt", [](T a, T b) { return a < b; }),  row("le", [](T a, T b) { return a <= b; }),
    row("eq", [](T a, T b) { return a == b; }), row("ge", [](T a, T b) { return a >= b; }),
    row("gt", [](T a, T b) { return a > b; }),
};

template <class T>
constexpr LanewiseRow OF_INTEGERS[] = {
    row("ne", [](T a, T b) { return a != b; }),
};

template <class T>
constexpr LanewiseRow OF_REALS[] = {
    row("lg", [](T a, T b) { return a < b || a > b; }),     row("o", [](T a, T b) { return a == a && b == b; }),
    row("u", [](T a, T b) { return a != a || b != b; }),    row("nlt", [](T a, T b) { return !(a < b); }),
    row("nle", [](T a, T b) { return !(a <= b); }),         row("neq", [](T a, T b) { return !(a == b); }),
    row("nge", [](T a, T b) { return !(a >= b); }),         row("ngt", [](T a, T b) { return !(a > b); }),
    row("nlg", [](T a, T b) { return !(a < b || a > b); }),
};

// The float is taken as bits, because this sees denormals whatever the mode.
constexpr LanewiseRow CLASS_F16 =
    row("class", [](f16 a, u32 classes) { return bit(classes, class_of(as<u16>(a), 10)); });
constexpr LanewiseRow CLASS_F32 = row("class", [](u32 a, u32 classes) { return bit(classes, class_of(a, 23)); });
constexpr LanewiseRow CLASS_F64 =
    row("class", [](f64 a, u32 classes) { return bit(classes, class_of(as<u64>(a), 52)); });

void define_comparison(LanewiseRow condition, const char* type) {
  const std::string name = std::string(condition.names) + "_" + type;
  for (const auto& [prefix, form] : {std::pair{"v_cmp_", Form::plain}, {"v_cmpx_", Form::writes_exec}}) {
    condition.form = form;
    define(name, [condition](Statement& statement) { return condition.decode(statement); }, prefix);
  }
}

template <class T>
void define_for_integer(const char* type) {
  for (const LanewiseRow& condition : ORDERS<T>) define_comparison(condition, type);
  for (const LanewiseRow& condition : OF_INTEGERS<T>) define_comparison(condition, type);
}

template <class T>
void define_for_real(const char* type, const LanewiseRow& class_test) {
  for (const LanewiseRow& condition : ORDERS<T>) define_comparison(condition, type);
  for (const LanewiseRow& condition : OF_REALS<T>) define_comparison(condition, type);
  define_comparison(class_test, type);
}

__attribute__((constructor)) void define_comparisons() {
  define_for_integer<u16>("u16");
  define_for_integer<i16>("i16");
  define_for_integer<u32>("u32");
  define_for_integer<i32>("i32");
  define_for_integer<u64>("u64");
  define_for_integer<i64>("i64");
  define_for_real<f16>("f16", CLASS_F16);
  define_for_real<f32>("f32", CLASS_F32);
  define_for_real<f64>("f64", CLASS_F64);
}

}  // namespace
}  // namespace emulator
