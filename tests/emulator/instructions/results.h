// What the function in a row can return, besides a plain number.
#pragma once
#include <type_traits>

#include "machine/numbers.h"

namespace emulator {

// A number and one more bit, which goes to SCC or to a lane's bit in a mask.
template <class T>
struct Flagged {
  T value;
  bool flag;
};

// An integer that wraps to T, or saturates if the instruction says `clamp`.
template <class T>
struct Clampable {
  i64 exact;
};

template <class T>
struct ValueOf {
  using type = T;
};
template <class T>
struct ValueOf<Flagged<T>> : ValueOf<T> {};
template <class T>
struct ValueOf<Clampable<T>> : ValueOf<T> {};

template <class Result>
using Value = typename ValueOf<Result>::type;
template <class Result>
constexpr bool is_flagged = std::is_same_v<Result, Flagged<Value<Result>>>;
template <class Result>
constexpr bool is_clampable = std::is_same_v<Result, Clampable<Value<Result>>>;

constexpr Flagged<u32> add_with_carry(u32 a, u32 b, bool carry) {
  const u32 sum = a + b;
  return {sum + carry, sum < a || sum + carry < sum};
}

constexpr Flagged<u32> subtract_with_borrow(u32 a, u32 b, bool borrow) {
  return {a - b - borrow, a < b || a - b < u32(borrow)};
}

}  // namespace emulator
