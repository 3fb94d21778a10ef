// Stands for <cuda/std/span>, which libcu++ has before C++20 too. clang lets device code call whatever is constexpr.
#ifndef HIPIFY_STD_SPAN_H
#define HIPIFY_STD_SPAN_H
#if defined(__cplusplus) && __cplusplus < 201703L
#error "hipify's span and mdspan need C++17"
#elif defined(__cplusplus)

#include "std_array.h"

// Before clang 22, a deduction guide is the host's alone unless it says otherwise.
#if defined(__HIPCC__) && __clang_major__ < 22
#define HIPIFY_GUIDE __attribute__((host, device))
#else
#define HIPIFY_GUIDE
#endif

extern "C++" {
#include <iterator>

namespace hipify {
namespace standard {

inline constexpr size_t dynamic_extent = size_t(-1);

template <class T, size_t Extent = dynamic_extent>
class span;

}  // namespace standard

namespace views {

// Nothing is stored for a size that the type tells.
template <size_t Extent>
struct Size {
  constexpr Size(size_t) {}
  constexpr size_t size() const { return Extent; }
};

template <>
struct Size<standard::dynamic_extent> {
  size_t size_;
  constexpr Size(size_t size) : size_(size) {}
  constexpr size_t size() const { return size_; }
};

template <class Range>
using ElementOf = std::remove_pointer_t<decltype(std::data(std::declval<Range&>()))>;

template <class From, class To>
using IfOnlyQualified = std::enable_if_t<std::is_convertible_v<From (*)[], To (*)[]>, int>;

template <class Range>
inline constexpr size_t extent_of = standard::dynamic_extent;
template <class T, size_t N>
inline constexpr size_t extent_of<T[N]> = N;
template <class T, size_t N>
inline constexpr size_t extent_of<std::array<T, N>> = N;
template <class T, size_t N>
inline constexpr size_t extent_of<standard::span<T, N>> = N;

}  // namespace views

namespace standard {

template <class T, size_t Extent>
class span : public views::Size<Extent> {
  typedef views::Size<Extent> Size;
  T* data_;

 public:
  typedef T element_type;
  typedef std::remove_cv_t<T> value_type;
  typedef size_t size_type;
  typedef ptrdiff_t difference_type;
  typedef T *pointer, *iterator, &reference;
  typedef const T *const_pointer, &const_reference;
  typedef std::reverse_iterator<iterator> reverse_iterator;
  static constexpr size_t extent = Extent;

  constexpr span() : Size(0), data_(nullptr) {}
  constexpr span(T* data, size_t size) : Size(size), data_(data) {}
  template <class End, views::IfOnlyQualified<End, const T> = 0>
  constexpr span(T* first, End* last) : span(first, size_t(last - first)) {}
  template <class Iterator, class = typename Iterator::iterator_category>
  constexpr span(Iterator first, size_t size) : span(first.operator->(), size) {}
  template <class Iterator, class = typename Iterator::iterator_category>
  constexpr span(Iterator first, Iterator last) : span(first, size_t(last - first)) {}
  // An array, a container or another span.
  template <class Range, views::IfOnlyQualified<views::ElementOf<Range>, T> = 0,
            size_t Known = views::extent_of<std::remove_cv_t<std::remove_reference_t<Range>>>,
            class = std::enable_if_t<Known == Extent || Known == dynamic_extent || Extent == dynamic_extent>>
  constexpr span(Range&& range) : span(std::data(range), std::size(range)) {}

  using Size::size;
  constexpr size_t size_bytes() const { return size() * sizeof(T); }
  constexpr bool empty() const { return size() == 0; }
  constexpr T* data() const { return data_; }
  constexpr T& operator[](size_t index) const { return data_[index]; }
  constexpr T& front() const { return data_[0]; }
  constexpr T& back() const { return data_[size() - 1]; }
  constexpr iterator begin() const { return data_; }
  constexpr iterator end() const { return data_ + size(); }
  constexpr reverse_iterator rbegin() const { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const { return reverse_iterator(begin()); }

  constexpr span<T> subspan(size_t offset, size_t count = dynamic_extent) const {
    return {data_ + offset, count == dynamic_extent ? size() - offset : count};
  }
  constexpr span<T> first(size_t count) const { return subspan(0, count); }
  constexpr span<T> last(size_t count) const { return subspan(size() - count); }
  template <size_t Offset, size_t Count = dynamic_extent>
  constexpr auto subspan() const {
    constexpr size_t known = Count != dynamic_extent || Extent == dynamic_extent ? Count : Extent - Offset;
    return span<T, known>(subspan(Offset, Count));
  }
  template <size_t Count>
  constexpr span<T, Count> first() const { return first(Count); }
  template <size_t Count>
  constexpr span<T, Count> last() const { return last(Count); }
};

template <class Iterator, class End>
HIPIFY_GUIDE span(Iterator, End) -> span<std::remove_reference_t<decltype(*std::declval<Iterator>())>>;
template <class Range>
HIPIFY_GUIDE span(Range&&) -> span<views::ElementOf<Range>, views::extent_of<std::remove_cv_t<std::remove_reference_t<Range>>>>;

template <class T, size_t Extent>
constexpr span<const std::byte, Extent == dynamic_extent ? Extent : Extent * sizeof(T)> as_bytes(span<T, Extent> of) {
  return {reinterpret_cast<const std::byte*>(of.data()), of.size_bytes()};
}

template <class T, size_t Extent>
constexpr span<std::byte, Extent == dynamic_extent ? Extent : Extent * sizeof(T)> as_writable_bytes(span<T, Extent> of) {
  return {reinterpret_cast<std::byte*>(of.data()), of.size_bytes()};
}

}  // namespace standard
}  // namespace hipify
}

#endif
#endif
