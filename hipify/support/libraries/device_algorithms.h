// The small algorithms of cuda::std, for device code. From C++20 the standard library's are constexpr, and serve.
#ifndef HIPIFY_DEVICE_ALGORITHMS_H
#define HIPIFY_DEVICE_ALGORITHMS_H
#ifdef __cplusplus

extern "C++" {
#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <utility>

#if defined(__HIPCC__) && __cplusplus >= 201402L && __cplusplus < 202002L
namespace hipify {
namespace standard {

// clang lets device code call whatever is constexpr. Host code that finds the standard library's too prefers those.
template <class T>
constexpr void swap(T& a, T& b) {
  T held = std::move(a);
  a = std::move(b);
  b = std::move(held);
}
template <class T, size_t N>
constexpr void swap(T (&a)[N], T (&b)[N]) {
  for (size_t i = 0; i < N; ++i) standard::swap(a[i], b[i]);
}
template <class A, class B>
constexpr void swap(std::pair<A, B>& a, std::pair<A, B>& b) {
  standard::swap(a.first, b.first), standard::swap(a.second, b.second);
}
template <class T, class U = T>
constexpr T exchange(T& place, U&& value) {
  T old = std::move(place);
  place = std::forward<U>(value);
  return old;
}

template <class In, class Test>
constexpr In find_if(In first, In last, Test test) {
  while (first != last && !test(*first)) ++first;
  return first;
}
template <class In, class Test>
constexpr In find_if_not(In first, In last, Test test) {
  return standard::find_if(first, last, [&](auto&& each) { return !test(each); });
}
template <class In, class T>
constexpr In find(In first, In last, const T& value) {
  return standard::find_if(first, last, [&](auto&& each) { return each == value; });
}
template <class In, class Test>
constexpr bool any_of(In first, In last, Test test) { return standard::find_if(first, last, test) != last; }
template <class In, class Test>
constexpr bool none_of(In first, In last, Test test) { return standard::find_if(first, last, test) == last; }
template <class In, class Test>
constexpr bool all_of(In first, In last, Test test) { return standard::find_if_not(first, last, test) == last; }
template <class In, class Test>
constexpr auto count_if(In first, In last, Test test) {
  typename std::iterator_traits<In>::difference_type found = 0;
  for (; first != last; ++first) found += bool(test(*first));
  return found;
}
template <class In, class T>
constexpr auto count(In first, In last, const T& value) {
  return standard::count_if(first, last, [&](auto&& each) { return each == value; });
}
template <class In, class Other, class Same = std::equal_to<>>
constexpr bool equal(In first, In last, Other other, Same same = {}) {
  while (first != last && same(*first, *other)) ++first, ++other;
  return first == last;
}
template <class In, class Other, class Same = std::equal_to<>>
constexpr bool equal(In first, In last, Other other, Other end, Same same = {}) {
  return std::distance(first, last) == std::distance(other, end) && standard::equal(first, last, other, same);
}

// The first element that fails a test which all before it pass.
template <class In, class Test>
constexpr In partition_point(In first, In last, Test test) {
  for (auto left = std::distance(first, last); left > 0;) {
    const In middle = std::next(first, left / 2);
    if (test(*middle)) first = std::next(middle), --left;
    left /= 2;
  }
  return first;
}
template <class In, class T, class Less = std::less<>>
constexpr In lower_bound(In first, In last, const T& value, Less less = {}) {
  return standard::partition_point(first, last, [&](auto&& each) { return less(each, value); });
}
template <class In, class T, class Less = std::less<>>
constexpr In upper_bound(In first, In last, const T& value, Less less = {}) {
  return standard::partition_point(first, last, [&](auto&& each) { return !less(value, each); });
}
template <class In, class T, class Less = std::less<>>
constexpr bool binary_search(In first, In last, const T& value, Less less = {}) {
  first = standard::lower_bound(first, last, value, less);
  return first != last && !less(value, *first);
}

template <class In, class Work>
constexpr Work for_each(In first, In last, Work work) {
  for (; first != last; ++first) work(*first);
  return work;
}
template <class In, class Out, class Change>
constexpr Out transform(In first, In last, Out to, Change change) {
  for (; first != last; ++first, ++to) *to = change(*first);
  return to;
}
template <class In, class Other, class Out, class Combine>
constexpr Out transform(In first, In last, Other other, Out to, Combine combine) {
  for (; first != last; ++first, ++other, ++to) *to = combine(*first, *other);
  return to;
}
template <class In, class Out, class Test>
constexpr Out copy_if(In first, In last, Out to, Test test) {
  for (; first != last; ++first)
    if (test(*first)) *to = *first, ++to;
  return to;
}
template <class In, class Out>
constexpr Out copy(In first, In last, Out to) {
  for (; first != last; ++first, ++to) *to = *first;
  return to;
}
template <class In, class Size, class Out>
constexpr Out copy_n(In first, Size count, Out to) {
  for (; count > 0; --count, ++first, ++to) *to = *first;
  return to;
}
template <class Out, class T>
constexpr void fill(Out first, Out last, const T& value) {
  for (; first != last; ++first) *first = value;
}
template <class Out, class Size, class T>
constexpr Out fill_n(Out to, Size count, const T& value) {
  for (; count > 0; --count, ++to) *to = value;
  return to;
}
template <class Out, class T>
constexpr void iota(Out first, Out last, T value) {
  for (; first != last; ++first, ++value) *first = value;
}
template <class Both>
constexpr void reverse(Both first, Both last) {
  for (; first != last && first != --last; ++first) standard::swap(*first, *last);
}

template <class In, class T, class Combine = std::plus<>>
constexpr T accumulate(In first, In last, T total, Combine combine = {}) {
  for (; first != last; ++first) total = combine(std::move(total), *first);
  return total;
}
template <class In, class Other, class T, class Add = std::plus<>, class Multiply = std::multiplies<>>
constexpr T inner_product(In first, In last, Other other, T total, Add add = {}, Multiply multiply = {}) {
  for (; first != last; ++first, ++other) total = add(std::move(total), multiply(*first, *other));
  return total;
}

}  // namespace standard
}  // namespace hipify
#endif
}

#endif
#endif
