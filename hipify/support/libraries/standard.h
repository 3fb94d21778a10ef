// cuda::std, as the standard library: clang lets device code call whatever is constexpr.
#ifndef HIPIFY_STANDARD_H
#define HIPIFY_STANDARD_H
#ifdef __cplusplus

#include "device_algorithms.h"
#include "small_limits.h"

extern "C++" {
// libcu++'s headers all bring these along.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

namespace hipify {
namespace standard {
using namespace ::std;
}
}  // namespace hipify
}

#endif
#endif
