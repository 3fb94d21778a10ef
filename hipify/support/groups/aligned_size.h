// Stands for cuda::aligned_size_t: a count of bytes that promises an alignment.
#ifndef HIPIFY_ALIGNED_SIZE_H
#define HIPIFY_ALIGNED_SIZE_H
#ifdef __cplusplus

#include <stddef.h>

extern "C++" {
namespace hipify {

template <size_t Alignment>
struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  constexpr explicit aligned_size_t(size_t size) : value(size) {}
  constexpr operator size_t() const { return value; }
};

}  // namespace hipify
}

#endif
#endif
