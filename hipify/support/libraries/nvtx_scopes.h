// The part of NVTX's C++ interface that takes plain text, over roctx.
#ifndef HIPIFY_NVTX_SCOPES_H
#define HIPIFY_NVTX_SCOPES_H
#ifdef __cplusplus

#include <roctracer/roctx.h>

#include <string>

namespace nvtx3 {

class scoped_range {
 public:
  // What follows the text is a colour, a category or a payload, which roctx has no place for.
  template <class... Dropped>
  explicit scoped_range(const char* text = "", const Dropped&...) { roctxRangePushA(text); }
  template <class... Dropped>
  explicit scoped_range(const std::string& text, const Dropped&...) : scoped_range(text.c_str()) {}
  scoped_range(const scoped_range&) = delete;
  scoped_range& operator=(const scoped_range&) = delete;
  ~scoped_range() { roctxRangePop(); }
};

template <class Domain = void>
using scoped_range_in = scoped_range;

struct rgb {
  constexpr rgb(int, int, int) {}
};

inline void mark(const char* text) { roctxMarkA(text); }
inline void mark(const std::string& text) { roctxMarkA(text.c_str()); }

}  // namespace nvtx3

#define NVTX3_FUNC_RANGE() const ::nvtx3::scoped_range hipify_function_range(__func__);
#define NVTX3_FUNC_RANGE_IN(domain) NVTX3_FUNC_RANGE()

#endif
#endif
