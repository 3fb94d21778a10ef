// Inline PTX as C++. Each instruction is one call, and registers have no type, as in PTX:
//
//   asm("bfe.u32 %0, %1, 4, 8;" : "=r"(field) : "r"(word));
//   HIPIFY_PTX((_ptx::bfe_u32(_ops[0], _ops[1], 4, 8);), _ptx::output_r(field), _ptx::input_r(word));
//
// Every operand is evaluated once, before the first instruction, and outputs are written after the last.
#ifndef HIPIFY_PTX_H
#define HIPIFY_PTX_H

#include "conversion.h"

#ifdef __HIPCC__

#define HIPIFY_PTX_BODY(...) __VA_ARGS__
// Unoptimised, a kernel that holds the temporaries of thousands of statements overflows its stack frame, and takes
// clang many minutes. There each statement is a function of its own.
#ifdef __OPTIMIZE__
#define HIPIFY_PTX_APART(...) __VA_ARGS__
#else
#define HIPIFY_PTX_APART(...) [&] { __VA_ARGS__; }()
#endif
#define HIPIFY_PTX(body, ...)                                                                                   \
  do {                                                                                                          \
    namespace _ptx = ::hipify::ptx;                                                                             \
    HIPIFY_PTX_APART(_ptx::run([&](_ptx::Operands& _ops) { (void)_ops; HIPIFY_PTX_BODY body }, ##__VA_ARGS__)); \
  } while (0)
// The helpers that touch memory are never moved or dropped, so `volatile` asks for nothing more.
#define HIPIFY_PTX_VOLATILE HIPIFY_PTX
// Where macros piece a statement's text together: which of the texts that were translated it is.
#define HIPIFY_PTX_ONE_OF(text, ...)                         \
  constexpr int _choice = _ptx::index_of(text, __VA_ARGS__); \
  static_assert(_choice >= 0, "hipify: no use of this PTX had this text. Translate it again")

namespace hipify {
namespace ptx {

using scalar::Rounding;

typedef uint64_t Register;
typedef bool Carry;
typedef Register __attribute__((unused)) reg_pred, reg_b8, reg_b16, reg_b32, reg_b64, reg_u8, reg_u16, reg_u32,
    reg_u64, reg_s8, reg_s16, reg_s32, reg_s64, reg_f16, reg_f16x2, reg_f32, reg_f64;

// An instruction's modifiers are its template argument. Each header adds those of its instructions.
typedef uint64_t Modifiers;
constexpr Modifiers dot_rn = 0, dot_rz = 1, dot_rm = 2, dot_rp = 4, dot_sat = 8, dot_ftz = 16, dot_relu = 32;
constexpr Modifiers dot_satfinite = Modifiers(1) << 63, first_own_modifier = 64;

HIPIFY_SCALAR Rounding rounding(Modifiers m) {
  return m & dot_rz ? Rounding::rz : m & dot_rm ? Rounding::rd : m & dot_rp ? Rounding::ru : Rounding::rn;
}

// Negative if it is none of them.
constexpr int index_of(const char*) { return INT32_MIN; }
template <class... Rest>
constexpr int index_of(const char* text, const char* first, Rest... rest) {
  return __builtin_strcmp(text, first) == 0 ? 0 : 1 + index_of(text, rest...);
}

template <class T>
using IsInteger = std::integral_constant<bool, std::is_integral<T>::value || std::is_enum<T>::value>;

template <class T>
HIPIFY_SCALAR Register to_register(const T& value, std::true_type) { return Register(value); }
template <class T>
HIPIFY_SCALAR Register to_register(const T& value, std::false_type) { return scalar::bits_of(value); }
template <class T>
HIPIFY_SCALAR Register to_register(const T& value) { return to_register(value, IsInteger<T>()); }

template <class T>
HIPIFY_SCALAR T from_register(Register bits, std::true_type) { return T(bits); }
template <class T>
HIPIFY_SCALAR T from_register(Register bits, std::false_type) {
  return scalar::bit_cast<T>(scalar::Unsigned<sizeof(T)>(bits));
}
template <class T>
HIPIFY_SCALAR T from_register(Register bits) { return from_register<T>(bits, IsInteger<T>()); }

// A register or a literal, which reads as whatever type an instruction asks for.
struct Source {
  Register bits;
  bool is_double;
  template <class T>
  HIPIFY_SCALAR explicit Source(T value) : bits(to_register(value)), is_double(std::is_same<T, double>::value) {}
  template <class T>
  HIPIFY_SCALAR operator T() const {
    const bool narrows = is_double && sizeof(T) == sizeof(float);
    return from_register<T>(narrows ? to_register(float(from_register<double>(bits))) : bits);
  }
};

HIPIFY_SCALAR float f32_bits(uint32_t bits) { return scalar::bit_cast<float>(bits); }
HIPIFY_SCALAR double f64_bits(uint64_t bits) { return scalar::bit_cast<double>(bits); }

// The operands {a, b} and d|p.
template <unsigned N>
struct Values { Source at[N]; };
template <unsigned N>
struct Targets { Register* at[N]; };

template <class... S>
HIPIFY_SCALAR Values<sizeof...(S)> values(S... sources) { return {{Source(sources)...}}; }
template <class... R>
HIPIFY_SCALAR Targets<sizeof...(R)> targets(R&... registers) { return {{&registers...}}; }
HIPIFY_SCALAR Targets<2> with_predicate(Register& result, Register& predicate) { return targets(result, predicate); }

// The operand [base + offset].
struct Address { Register at; };
HIPIFY_SCALAR Address address(Register base, int64_t offset = 0) { return {base + offset}; }

// Their names in a macro that has a parameter of the usual name.
template <class... S>
HIPIFY_SCALAR Values<sizeof...(S)> values_(S... sources) { return values(sources...); }
template <class... R>
HIPIFY_SCALAR Targets<sizeof...(R)> targets_(R&... registers) { return targets(registers...); }
HIPIFY_SCALAR Address address_(Register base, int64_t offset = 0) { return address(base, offset); }

// The kinds of operand. An output is a plain pointer.
enum class Input : Register {};
enum class ClobberMemory {};
template <class T>
struct Update { T* target; };

HIPIFY_SCALAR Register read_operand(Input input) { return Register(input); }
HIPIFY_SCALAR Register read_operand(ClobberMemory) { return scalar::compiler_barrier(), 0; }
template <class T>
HIPIFY_SCALAR Register read_operand(T*) { return 0; }
template <class T>
HIPIFY_SCALAR Register read_operand(Update<T> update) {
  return to_register(typename std::remove_cv<T>::type(*update.target));
}

HIPIFY_SCALAR void write_operand(Input, Register) {}
HIPIFY_SCALAR void write_operand(ClobberMemory, Register) { scalar::compiler_barrier(); }
template <class T>
HIPIFY_SCALAR void write_operand(T* target, Register bits) {
  *target = from_register<typename std::remove_cv<T>::type>(bits);
}
template <class T>
HIPIFY_SCALAR void write_operand(Update<T> update, Register bits) { write_operand(update.target, bits); }

#define HIPIFY_PTX_CONSTRAINT(letter)                                               \
  template <class T>                                                                \
  HIPIFY_SCALAR Input input_##letter(T value) { return Input(to_register(value)); } \
  template <class T>                                                                \
  HIPIFY_SCALAR T* output_##letter(T& target) { return &target; }                   \
  template <class T>                                                                \
  HIPIFY_SCALAR Update<T> update_##letter(T& target) { return {&target}; }

HIPIFY_PTX_CONSTRAINT(h)
HIPIFY_PTX_CONSTRAINT(r)
HIPIFY_PTX_CONSTRAINT(l)
HIPIFY_PTX_CONSTRAINT(f)
HIPIFY_PTX_CONSTRAINT(d)
HIPIFY_PTX_CONSTRAINT(n)

HIPIFY_SCALAR ClobberMemory clobber_memory() { return {}; }

struct Operands {
  Register* registers;
  Register sink;
  Carry carry;
  HIPIFY_SCALAR Register& operator[](int index) { return registers[index]; }
};

// A braced list is evaluated from left to right.
template <class Instructions, class... Each>
HIPIFY_SCALAR void run(Instructions instructions, Each... each) {
  Register registers[] = {read_operand(each)..., 0};
  Operands operands = {registers, 0, false};
  instructions(operands);
  const int in_order[] = {(write_operand(each, *operands.registers++), 0)..., 0};
  (void)in_order;
}

// Defines an instruction from a function of its modifiers and its typed sources.
#define HIPIFY_PTX_DEFINE(name, ...)                          \
  template <Modifiers M = 0, class... S>                      \
  HIPIFY_SCALAR void name(Register& result, S... sources) {   \
    result = to_register(__VA_ARGS__(M, Source(sources)...)); \
  }

// Each of these calls `define` with the name and the function for a family of types.
#define HIPIFY_PTX_SIGNS(define, stem, function, n) \
  define(stem##u##n, function<uint##n##_t>) define(stem##s##n, function<int##n##_t>)
#define HIPIFY_PTX_WORDS(define, stem, function) \
  HIPIFY_PTX_SIGNS(define, stem, function, 32) HIPIFY_PTX_SIGNS(define, stem, function, 64)
#define HIPIFY_PTX_INTEGERS(define, stem, function) \
  HIPIFY_PTX_SIGNS(define, stem, function, 16) HIPIFY_PTX_WORDS(define, stem, function)
#define HIPIFY_PTX_BITS(define, stem, function) \
  define(stem##b16, function<uint16_t>) define(stem##b32, function<uint32_t>) define(stem##b64, function<uint64_t>)
#define HIPIFY_PTX_FLOATS(define, stem, function) define(stem##f32, function<float>) define(stem##f64, function<double>)
#define HIPIFY_PTX_TYPES(define, stem, function)                                      \
  HIPIFY_PTX_INTEGERS(define, stem, function) HIPIFY_PTX_BITS(define, stem, function) \
  HIPIFY_PTX_FLOATS(define, stem, function)

// mov copies, packs or unpacks.
template <class T>
struct Move {
  static HIPIFY_SCALAR void run(Register& result, Source source) { result = to_register<T>(source); }
  template <unsigned N>
  static HIPIFY_SCALAR void run(Register& result, Values<N> parts) {
    Register packed = 0;
    for (unsigned i = 0; i < N; ++i) {
      const scalar::Unsigned<sizeof(T) / N> part = parts.at[i];
      packed |= Register(part) << (8 * sizeof(T) / N * i);
    }
    result = packed;
  }
  template <unsigned N>
  static HIPIFY_SCALAR void run(Targets<N> parts, Source source) {
    for (unsigned i = 0; i < N; ++i) *parts.at[i] = scalar::Unsigned<sizeof(T) / N>(source.bits >> (8 * sizeof(T) / N * i));
  }
};

template <class T>
HIPIFY_SCALAR Source as_source(T value) { return Source(value); }
template <unsigned N>
HIPIFY_SCALAR Values<N> as_source(Values<N> parts) { return parts; }

#define HIPIFY_PTX_MOVE(name, ...)                \
  template <class D, class S>                     \
  HIPIFY_SCALAR void name(D&& result, S source) { \
    __VA_ARGS__::run(result, as_source(source));  \
  }

HIPIFY_PTX_TYPES(HIPIFY_PTX_MOVE, mov_, Move)
HIPIFY_PTX_MOVE(mov_pred, Move<bool>)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
