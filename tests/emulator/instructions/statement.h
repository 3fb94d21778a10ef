// One instruction's text, taken apart. A decoder takes the parts that it understands, and any that is left is a lack.
#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "machine/code.h"
#include "machine/wave.h"

namespace emulator {

// The part of a register that an operand means.
struct Part {
  u8 first = 0, bits = 32;
  bool is_whole() const { return bits == 32; }
};
constexpr Part LOW_HALF{0, 16}, HIGH_HALF{16, 16};

// What an opcode takes an operand for. A lane's bit in a mask has 1 bit.
struct Type {
  u8 bits = 0;
  bool is_real = false, is_signed = false;
};

template <class T>
constexpr Type type_of{8 * sizeof(T), std::is_floating_point_v<T> || std::is_same_v<T, f16>, std::is_signed_v<T>};
template <>
inline constexpr Type type_of<bool>{1};

struct Operand {
  // An integer or a real is an inline constant. A symbol, such as hwreg(...), is read from the encoding instead.
  enum class Kind : u8 { off, vector, scalar, null, integer, literal, real, symbol };

  Kind kind = Kind::off;
  bool negate = false, absolute = false, sign_extend = false;
  Part part;
  u16 reg = 0;
  u64 value = 0;  // of a real, the bits of a double

  bool is_vector() const { return kind == Kind::vector; }
  bool is_off() const { return kind == Kind::off; }
};

// A scalar register or a constant, read with no branch: one of the two is zero.
struct ScalarSource {
  ScalarSource() = default;
  ScalarSource(const Operand&, Type);

  template <class T>
  T read(const Wave& wave) const {
    if constexpr (sizeof(T) == 8) return read_at<u64>(&wave.s[reg]) | constant;
    else return wave.s[reg] | constant;
  }

  u16 reg = ZERO;
  u64 constant = 0;
};

class Statement {
 public:
  Statement(std::string_view text, const Instruction&, const Gpu&);

  std::string_view name;  // without _e32, _e64, _sdwa or _dpp
  bool is_sdwa = false;
  const Instruction& instruction;
  const Gpu& gpu;

  u32 encoding(int word = 0) const { return read_at<u32>(instruction.address + 4 * word); }
  size_t operands_left() const { return operands_.size() - taken_; }

  Operand take_operand();
  u16 take_vector_register();
  u16 take_scalar_result();
  ScalarSource take_scalar_source(Type);

  // The text after the modifier's colon, which is empty if it has none.
  std::optional<std::string_view> take_modifier(std::string_view key);
  int take_number(std::string_view key, int otherwise);
  std::vector<int> take_list(std::string_view key);  // [0,1,0]
  u32 take_bits(std::string_view key, u32 otherwise);
  void ignore_the_rest();

  void refuse(std::string_view what);
  // Empty if all was understood.
  std::string lack() const;

 private:
  std::vector<Operand> operands_;
  size_t taken_ = 0;
  std::vector<std::string_view> modifiers_;
  std::string refused_;
};

}  // namespace emulator
