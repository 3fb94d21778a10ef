#include "instructions/statement.h"

#include <cstdio>
#include <cstdlib>

#include "machine/memory.h"

namespace emulator {
namespace {

using Kind = Operand::Kind;

constexpr std::pair<std::string_view, Operand> NAMED_OPERANDS[] = {
    {"off", {.kind = Kind::off}},
    {"null", {.kind = Kind::null}},
    {"vcc", {.kind = Kind::scalar, .reg = VCC}},
    {"vcc_lo", {.kind = Kind::scalar, .reg = VCC}},
    {"vcc_hi", {.kind = Kind::scalar, .reg = VCC + 1}},
    {"exec", {.kind = Kind::scalar, .reg = EXEC}},
    {"exec_lo", {.kind = Kind::scalar, .reg = EXEC}},
    {"exec_hi", {.kind = Kind::scalar, .reg = EXEC + 1}},
    {"ttmp2", {.kind = Kind::scalar, .reg = 110}},  // the trap handler's, which gfx1100's code for a trap borrows
    {"m0", {.kind = Kind::scalar, .reg = M0}},
    {"flat_scratch", {.kind = Kind::scalar, .reg = FLAT_SCRATCH}},
    {"flat_scratch_lo", {.kind = Kind::scalar, .reg = FLAT_SCRATCH}},
    {"flat_scratch_hi", {.kind = Kind::scalar, .reg = FLAT_SCRATCH + 1}},
    {"src_shared_base", {.kind = Kind::integer, .value = SHARED_APERTURE}},
    {"src_private_base", {.kind = Kind::integer, .value = PRIVATE_APERTURE}},
};

bool strip(std::string_view& word, std::string_view before, std::string_view after) {
  if (word.size() < before.size() + after.size() || !word.starts_with(before) || !word.ends_with(after)) return false;
  word = word.substr(before.size(), word.size() - before.size() - after.size());
  return true;
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Splits at the spaces and commas that are outside brackets.
std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  int depth = 0;
  for (size_t start = 0, k = 0; k <= text.size(); ++k) {
    const char letter = k < text.size() ? text[k] : ' ';
    depth += (letter == '(' || letter == '[') - (letter == ')' || letter == ']');
    if (depth || (letter != ' ' && letter != ',')) continue;
    if (k > start) words.push_back(text.substr(start, k - start));
    start = k + 1;
  }
  return words;
}

// v7, v7.h, s[4:5] or a3. The opcode says how many registers an operand takes.
std::optional<Operand> parse_register(std::string_view word) {
  const Part part = strip(word, "", ".h") ? HIGH_HALF : Part();
  strip(word, "", ".l");
  const std::string text(word);
  char file;
  int first, end = 0;
  std::sscanf(text.c_str(), word.ends_with(']') ? "%c[%d:%*d]%n" : "%c%d%n", &file, &first, &end);
  if (end != int(text.size())) return {};
  if (file == 's') return Operand{.kind = Kind::scalar, .reg = u16(first)};
  if (file == 'v') return Operand{.kind = Kind::vector, .part = part, .reg = u16(first)};
  if (file == 'a') return Operand{.kind = Kind::vector, .reg = u16(FIRST_ACCUMULATOR + first)};
  return {};
}

// The inline reals. strtod would read the point by the program's locale.
std::optional<f64> parse_real(std::string_view word) {
  constexpr f64 one_over_two_pi = as<f64>(0x3fc45f306dc9c882ull);
  constexpr std::pair<std::string_view, f64> reals[] = {{"0.5", 0.5},
                                                        {"1.0", 1},
                                                        {"2.0", 2},
                                                        {"4.0", 4},
                                                        {"0.15915494", one_over_two_pi},
                                                        {"0.15915494309189532", one_over_two_pi}};
  const f64 sign = strip(word, "-", "") ? -1 : 1;
  for (const auto& [text, value] : reals)
    if (word == text) return sign * value;
  return {};
}

std::optional<Operand> parse_constant(std::string_view word) {
  if (const auto real = parse_real(word)) return Operand{.kind = Kind::real, .value = as<u64>(*real)};
  const bool is_literal = strip(word, "lit(", ")") || word.starts_with("0x");
  const std::string text(word);
  char* end;
  const u64 value = std::strtoull(text.c_str(), &end, 0);
  if (*end) return {};
  return Operand{.kind = is_literal ? Kind::literal : Kind::integer, .value = value};
}

std::optional<Operand> parse_bare_operand(std::string_view word) {
  for (const auto& [name, operand] : NAMED_OPERANDS)
    if (word == name) return operand;
  for (std::string_view symbol : {"hwreg(", "sendmsg(", "gpr_idx("})
    if (word.starts_with(symbol)) return Operand{.kind = Kind::symbol};
  if (const auto operand = parse_register(word)) return operand;
  return parse_constant(word);
}

std::optional<Operand> parse_operand(std::string_view word) {
  const bool sign_extend = strip(word, "sext(", ")");
  const bool negate = strip(word, "neg(", ")") || (word.size() > 1 && !is_digit(word[1]) && strip(word, "-", ""));
  const bool absolute = strip(word, "|", "|");
  std::optional<Operand> operand = word.empty() ? std::nullopt : parse_bare_operand(word);
  if (operand) {
    operand->sign_extend = sign_extend;
    operand->negate = negate;
    operand->absolute = absolute;
  }
  return operand;
}

// An inline real takes the operand's type. A literal is the high half of a double, but the low half of an integer.
u64 constant_bits(const Operand& operand, Type type) {
  const u64 value = operand.value;
  if (operand.kind == Kind::real && type.bits == 16 && type.is_real) return as<u16>(f16(as<f64>(value)));
  if (operand.kind == Kind::real && type.bits != 64) return as<u32>(f32(as<f64>(value)));
  if (operand.kind != Kind::literal || type.bits != 64 || value >> 32) return value;
  return type.is_real ? value << 32 : type.is_signed ? i64(i32(value)) : value;
}

}  // namespace

ScalarSource::ScalarSource(const Operand& operand, Type type) {
  if (operand.kind == Kind::scalar) reg = operand.reg;
  else constant = constant_bits(operand, type);
}

Statement::Statement(std::string_view text, const Instruction& instruction, const Gpu& gpu)
    : instruction(instruction), gpu(gpu) {
  const std::vector<std::string_view> words = words_of(text);
  name = words.empty() ? text : words[0];
  is_sdwa = strip(name, "", "_sdwa");
  for (std::string_view suffix : {"_dpp", "_e32", "_e64"}) strip(name, "", suffix);
  for (size_t k = 1; k < words.size(); ++k) {
    const std::optional<Operand> operand = modifiers_.empty() ? parse_operand(words[k]) : std::nullopt;
    if (operand) operands_.push_back(*operand);
    else modifiers_.push_back(words[k]);
  }
}

Operand Statement::take_operand() {
  if (operands_left()) return operands_[taken_++];
  refuse(modifiers_.empty() ? "too few operands" : modifiers_[0]);
  return {};
}

u16 Statement::take_vector_register() {
  const Operand operand = take_operand();
  if (!operand.is_vector()) refuse("an operand that is no vector register");
  return operand.reg;
}

u16 Statement::take_scalar_result() {
  const Operand operand = take_operand();
  if (operand.kind == Kind::null) return SINK;
  if (operand.kind != Kind::scalar) refuse("a result that is no scalar register");
  return operand.reg;
}

ScalarSource Statement::take_scalar_source(Type type) {
  const Operand operand = take_operand();
  if (operand.is_vector() || operand.kind == Kind::symbol) refuse("an operand that is not scalar");
  return {operand, type};
}

std::optional<std::string_view> Statement::take_modifier(std::string_view key) {
  for (auto each = modifiers_.begin(); each != modifiers_.end(); ++each) {
    std::string_view word = *each;
    if (!strip(word, key, "") || !(word.empty() || strip(word, ":", ""))) continue;
    modifiers_.erase(each);
    return word;
  }
  return {};
}

int Statement::take_number(std::string_view key, int otherwise) {
  const auto value = take_modifier(key);
  return value ? std::strtol(value->data(), nullptr, 0) : otherwise;
}

std::vector<int> Statement::take_list(std::string_view key) {
  std::vector<int> digits;
  for (char letter : take_modifier(key).value_or(""))
    if (is_digit(letter)) digits.push_back(letter - '0');
  return digits;
}

u32 Statement::take_bits(std::string_view key, u32 otherwise) {
  const std::vector<int> list = take_list(key);
  u32 bits = 0;
  for (size_t k = 0; k < list.size(); ++k) bits |= list[k] << k;
  return list.empty() ? otherwise : bits;
}

void Statement::ignore_the_rest() {
  taken_ = operands_.size();
  modifiers_.clear();
}

void Statement::refuse(std::string_view what) {
  if (refused_.empty()) refused_ = what;
}

std::string Statement::lack() const {
  std::string what = refused_;
  if (what.empty() && !modifiers_.empty()) what = modifiers_[0];
  if (what.empty() && operands_left()) what = "too many operands";
  return what.empty() ? what : std::string(name) + " with " + what;
}

}  // namespace emulator
