// Number types, under the names that the instruction set gives them.
#pragma once
#include <cstdint>
#include <cstring>

namespace emulator {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using f16 = _Float16;
using f32 = float;
using f64 = double;

// The same bits as another type.
template <class To, class From>
constexpr To as(From value) {
  return __builtin_bit_cast(To, value);
}

template <class T>
T read_at(const void* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

template <class T>
void write_at(void* address, T value) {
  std::memcpy(address, &value, sizeof value);
}

constexpr u64 join(u32 low, u32 high) { return low | u64(high) << 32; }
constexpr u64 low_bits(unsigned count) { return count < 64 ? (1ull << count) - 1 : ~0ull; }
constexpr u64 bit_field(u64 value, unsigned first, unsigned count) { return value >> first & low_bits(count); }
constexpr bool bit(u64 value, unsigned index) { return value >> index & 1; }
constexpr u64 round_up(u64 value, u64 power_of_two) { return (value + power_of_two - 1) & -power_of_two; }

}  // namespace emulator
