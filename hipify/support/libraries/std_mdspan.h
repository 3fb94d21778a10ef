// Stands for <cuda/std/mdspan>, less submdspan. clang lets device code call whatever is constexpr.
#ifndef HIPIFY_STD_MDSPAN_H
#define HIPIFY_STD_MDSPAN_H

#include "md_layouts.h"

#if defined(__cplusplus) && __cplusplus >= 201703L
extern "C++" {
namespace hipify {
namespace standard {

template <class T>
struct default_accessor {
  typedef default_accessor offset_policy;
  typedef T element_type, &reference, *data_handle_type;

  constexpr default_accessor() = default;
  template <class Other, views::IfOnlyQualified<Other, T> = 0>
  constexpr default_accessor(default_accessor<Other>) {}
  constexpr T& access(T* data, size_t index) const { return data[index]; }
  constexpr T* offset(T* data, size_t index) const { return data + index; }
};

template <class T, class Extents, class Layout = layout_right, class Accessor = default_accessor<T>>
class mdspan {
 public:
  typedef Extents extents_type;
  typedef Layout layout_type;
  typedef Accessor accessor_type;
  typedef typename Layout::template mapping<Extents> mapping_type;
  typedef T element_type;
  typedef std::remove_cv_t<T> value_type;
  typedef typename Extents::index_type index_type;
  typedef typename Extents::size_type size_type;
  typedef size_t rank_type;
  typedef typename Accessor::data_handle_type data_handle_type;
  typedef typename Accessor::reference reference;

  constexpr mdspan() = default;
  constexpr mdspan(data_handle_type data, const mapping_type& mapping, const Accessor& accessor = Accessor())
      : data_(data), mapping_(mapping), accessor_(accessor) {}
  constexpr mdspan(data_handle_type data, const Extents& shape) : mdspan(data, mapping_type(shape)) {}
  template <class... Each, views::IfIndices<index_type, Each...> = 0>
  constexpr explicit mdspan(data_handle_type data, Each... sizes) : mdspan(data, Extents(index_type(sizes)...)) {}
  template <class U, class E, class L, class A, class = std::enable_if_t<std::is_constructible_v<Accessor, A>>,
            class = std::enable_if_t<std::is_constructible_v<mapping_type, typename L::template mapping<E>>>>
  constexpr mdspan(const mdspan<U, E, L, A>& other)
      : mdspan(other.data_handle(), mapping_type(other.mapping()), other.accessor()) {}

  template <class... Each, views::IfIndices<index_type, Each...> = 0>
  constexpr reference operator()(Each... indices) const {
    return accessor_.access(data_, mapping_(index_type(indices)...));
  }
  template <class Index>
  constexpr reference operator()(span<Index, Extents::rank()> indices) const { return (*this)[indices]; }
  template <class Index>
  constexpr reference operator()(const std::array<Index, Extents::rank()>& indices) const { return (*this)[indices]; }
  template <class Index>
  constexpr reference operator[](span<Index, Extents::rank()> indices) const {
    return at(indices, std::make_index_sequence<rank()>());
  }
  template <class Index>
  constexpr reference operator[](const std::array<Index, Extents::rank()>& indices) const {
    return at(indices, std::make_index_sequence<rank()>());
  }
#ifdef __cpp_multidimensional_subscript
  template <class... Each, views::IfIndices<index_type, Each...> = 0>
  constexpr reference operator[](Each... indices) const { return (*this)(indices...); }
#else
  constexpr reference operator[](index_type index) const { return (*this)(index); }
#endif

  static constexpr size_t rank() { return Extents::rank(); }
  static constexpr size_t rank_dynamic() { return Extents::rank_dynamic(); }
  static constexpr size_t static_extent(size_t r) { return Extents::static_extent(r); }
  constexpr index_type extent(size_t r) const { return extents().extent(r); }
  constexpr size_type size() const { return views::product(extents(), 0, rank()); }
  constexpr bool empty() const { return size() == 0; }
  constexpr const Extents& extents() const { return mapping_.extents(); }
  constexpr const data_handle_type& data_handle() const { return data_; }
  constexpr const mapping_type& mapping() const { return mapping_; }
  constexpr const Accessor& accessor() const { return accessor_; }
  constexpr index_type stride(size_t r) const { return mapping_.stride(r); }

  static constexpr bool is_always_unique() { return mapping_type::is_always_unique(); }
  static constexpr bool is_always_exhaustive() { return mapping_type::is_always_exhaustive(); }
  static constexpr bool is_always_strided() { return mapping_type::is_always_strided(); }
  constexpr bool is_unique() const { return mapping_.is_unique(); }
  constexpr bool is_exhaustive() const { return mapping_.is_exhaustive(); }
  constexpr bool is_strided() const { return mapping_.is_strided(); }

 private:
  template <class Indices, size_t... R>
  constexpr reference at(const Indices& indices, std::index_sequence<R...>) const { return (*this)(indices[R]...); }

  data_handle_type data_ = {};
  mapping_type mapping_;
  Accessor accessor_;
};

template <class T, size_t N>
HIPIFY_GUIDE mdspan(T (&)[N]) -> mdspan<T, extents<size_t, N>>;
template <class T, class First, class... Each, views::IfIndices<size_t, First, Each...> = 0>
HIPIFY_GUIDE mdspan(T*, First, Each...) -> mdspan<T, dims<1 + sizeof...(Each)>>;
template <class T, class Index, size_t N>
HIPIFY_GUIDE mdspan(T*, const std::array<Index, N>&) -> mdspan<T, dims<N>>;
template <class T, class Index, size_t... Static>
HIPIFY_GUIDE mdspan(T*, const extents<Index, Static...>&) -> mdspan<T, extents<Index, Static...>>;
template <class T, class Mapping>
HIPIFY_GUIDE mdspan(T*, const Mapping&) -> mdspan<T, typename Mapping::extents_type, typename Mapping::layout_type>;
template <class Mapping, class Accessor>
HIPIFY_GUIDE mdspan(const typename Accessor::data_handle_type&, const Mapping&, const Accessor&)
    -> mdspan<typename Accessor::element_type, typename Mapping::extents_type, typename Mapping::layout_type, Accessor>;

}  // namespace standard
}  // namespace hipify
}

#endif
#endif
