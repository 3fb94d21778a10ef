// Lets device code call std::array's `at`, and deduce its arguments. This has to come before <array>.
#ifndef HIPIFY_ARRAY_ON_DEVICE_H
#define HIPIFY_ARRAY_ON_DEVICE_H
#ifdef __HIPCC__

extern "C++" {
#include <cstddef>

#ifdef __GLIBCXX__
namespace std {
template <class... Values>
__attribute__((device, noreturn)) void __throw_out_of_range_fmt(const char*, Values...) {
  __builtin_trap();
}
}  // namespace std
#endif

#include <array>

// Later compilers give the library's own guide to both sides.
#if __cplusplus >= 201703L && __clang_major__ < 22
namespace std {
template <class T, class... Others>
__attribute__((device)) array(T, Others...) -> array<T, 1 + sizeof...(Others)>;
}  // namespace std
#endif
}

#endif
#endif
