// The extents of cuda::std::mdspan, and its three plain layouts. clang lets device code call whatever is constexpr.
#ifndef HIPIFY_MD_LAYOUTS_H
#define HIPIFY_MD_LAYOUTS_H

#include "std_span.h"

#if defined(__cplusplus) && __cplusplus >= 201703L
extern "C++" {
namespace hipify {
namespace views {

template <class Index, class... Each>
using IfIndices = std::enable_if_t<(std::is_convertible_v<Each, Index> && ...), int>;

}  // namespace views

namespace standard {

template <class Index, size_t... Static>
class extents {
  static constexpr size_t dynamic_before(size_t end) {
    size_t count = 0;
    for (size_t r = 0; r < end; ++r) count += static_extent(r) == dynamic_extent;
    return count;
  }
  std::array<Index, (0 + ... + (Static == dynamic_extent))> dynamic_ = {};

 public:
  typedef Index index_type;
  typedef std::make_unsigned_t<Index> size_type;
  typedef size_t rank_type;

  static constexpr size_t rank() { return sizeof...(Static); }
  static constexpr size_t rank_dynamic() { return dynamic_before(rank()); }
  static constexpr size_t static_extent(size_t r) {
    const size_t all[] = {Static..., 0};
    return all[r];
  }
  constexpr Index extent(size_t r) const {
    return static_extent(r) == dynamic_extent ? dynamic_[dynamic_before(r)] : Index(static_extent(r));
  }

  constexpr extents() = default;
  // Either all the extents, or the dynamic ones.
  template <class Other, size_t N>
  constexpr extents(span<Other, N> given) {
    static_assert(N == rank() || N == rank_dynamic(), "give all the extents, or the dynamic ones");
    for (size_t r = 0, next = 0; r < rank(); ++r)
      if (static_extent(r) == dynamic_extent) dynamic_[next] = Index(given[N == rank() ? r : next]), ++next;
  }
  template <class Other, size_t N>
  constexpr extents(const std::array<Other, N>& given) : extents(span<const Other, N>(given)) {}
  template <class... Each, views::IfIndices<Index, Each...> = 0>
  constexpr explicit extents(Each... given) : extents(std::array<Index, sizeof...(Each)>{Index(given)...}) {}
  template <class Other, size_t... Theirs, class = std::enable_if_t<sizeof...(Theirs) == sizeof...(Static)>>
  constexpr extents(const extents<Other, Theirs...>& other) {
    for (size_t r = 0; r < rank(); ++r)
      if (static_extent(r) == dynamic_extent) dynamic_[dynamic_before(r)] = Index(other.extent(r));
  }

  template <class Other, size_t... Theirs>
  constexpr bool operator==(const extents<Other, Theirs...>& other) const {
    bool same = rank() == other.rank();
    for (size_t r = 0; same && r < rank(); ++r) same = size_t(extent(r)) == size_t(other.extent(r));
    return same;
  }
  template <class Other, size_t... Theirs>
  constexpr bool operator!=(const extents<Other, Theirs...>& other) const { return !(*this == other); }
};

}  // namespace standard

namespace views {

template <class>
inline constexpr size_t dynamic_for = standard::dynamic_extent;

template <class Index, size_t... R>
constexpr standard::extents<Index, (R | standard::dynamic_extent)...> all_dynamic(std::index_sequence<R...>) { return {}; }

// Of the extents from `first` up to `end`.
template <class Extents>
constexpr typename Extents::index_type product(const Extents& shape, size_t first, size_t end) {
  typename Extents::index_type result = 1;
  for (size_t r = first; r < end; ++r) result *= shape.extent(r);
  return result;
}

// What the layouts' mappings share. `Mapping` supplies the strides.
template <class Mapping, class Layout, class Extents>
class Strided {
  Extents extents_;

 public:
  typedef Extents extents_type;
  typedef typename Extents::index_type index_type;
  typedef typename Extents::size_type size_type;
  typedef size_t rank_type;
  typedef Layout layout_type;

  constexpr Strided(const Extents& shape = Extents()) : extents_(shape) {}
  constexpr const Extents& extents() const { return extents_; }

  template <class... Each>
  constexpr index_type operator()(Each... indices) const {
    static_assert(sizeof...(Each) == Extents::rank(), "give one index for each extent");
    index_type offset = 0;
    [[maybe_unused]] size_t r = 0;
    ((offset += index_type(indices) * stride_of(r++)), ...);
    return offset;
  }
  constexpr index_type required_span_size() const {
    index_type last = 0;
    for (size_t r = 0; r < Extents::rank(); ++r) last += (extents_.extent(r) - 1) * stride_of(r);
    return product(extents_, 0, Extents::rank()) ? last + 1 : 0;
  }

  static constexpr bool is_always_unique() { return true; }
  static constexpr bool is_always_strided() { return true; }
  static constexpr bool is_always_exhaustive() { return true; }
  static constexpr bool is_unique() { return true; }
  static constexpr bool is_strided() { return true; }
  constexpr bool is_exhaustive() const { return required_span_size() == product(extents_, 0, Extents::rank()); }

  template <class Other, class = typename Other::layout_type>
  friend constexpr bool operator==(const Mapping& a, const Other& b) {
    bool same = a.extents() == b.extents();
    for (size_t r = 0; same && r < Extents::rank(); ++r) same = size_t(a.stride(r)) == size_t(b.stride(r));
    return same;
  }

 private:
  constexpr index_type stride_of(size_t r) const { return static_cast<const Mapping&>(*this).stride(r); }
};

}  // namespace views

namespace standard {

template <class... Each>
HIPIFY_GUIDE extents(Each...) -> extents<size_t, views::dynamic_for<Each>...>;
template <class Index, size_t Rank>
using dextents = decltype(views::all_dynamic<Index>(std::make_index_sequence<Rank>()));
template <size_t Rank, class Index = size_t>
using dims = dextents<Index, Rank>;

struct layout_right {
  template <class Extents>
  struct mapping : views::Strided<mapping<Extents>, layout_right, Extents> {
    constexpr mapping() = default;
    constexpr mapping(const Extents& shape) : mapping::Strided(shape) {}
    template <class Other>
    constexpr mapping(const mapping<Other>& other) : mapping::Strided(other.extents()) {}
    constexpr auto stride(size_t r) const { return views::product(this->extents(), r + 1, Extents::rank()); }
  };
};

struct layout_left {
  template <class Extents>
  struct mapping : views::Strided<mapping<Extents>, layout_left, Extents> {
    constexpr mapping() = default;
    constexpr mapping(const Extents& shape) : mapping::Strided(shape) {}
    template <class Other>
    constexpr mapping(const mapping<Other>& other) : mapping::Strided(other.extents()) {}
    constexpr auto stride(size_t r) const { return views::product(this->extents(), 0, r); }
  };
};

struct layout_stride {
  template <class Extents>
  class mapping : public views::Strided<mapping<Extents>, layout_stride, Extents> {
    std::array<typename Extents::index_type, Extents::rank()> strides_ = {};

   public:
    constexpr mapping() : mapping(layout_right::mapping<Extents>()) {}
    // The strides are in an array or a span.
    template <class Strides = std::array<typename Extents::index_type, Extents::rank()>>
    constexpr mapping(const Extents& shape, const Strides& given) : mapping::Strided(shape) {
      for (size_t r = 0; r < Extents::rank(); ++r) strides_[r] = given[r];
    }
    template <class Other, class = typename Other::layout_type>
    constexpr mapping(const Other& other) : mapping::Strided(other.extents()) {
      for (size_t r = 0; r < Extents::rank(); ++r) strides_[r] = other.stride(r);
    }
    constexpr auto stride(size_t r) const { return strides_[r]; }
    constexpr auto strides() const { return strides_; }
    static constexpr bool is_always_exhaustive() { return false; }
  };
};

}  // namespace standard
}  // namespace hipify
}

#endif
#endif
