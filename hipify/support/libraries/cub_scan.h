// CUB scans in the type that the operator makes of the initial value and an item. hipCUB looks at the initial
// value alone, so a plain 0 makes a scan of floats or of 64-bit integers one of ints.
#ifndef HIPIFY_CUB_SCAN_H
#define HIPIFY_CUB_SCAN_H

#include "cub_algorithms.h"

#if defined(__HIPCC__) && __has_include(<hipcub/device/device_scan.hpp>)
#include <hipcub/device/device_scan.hpp>

namespace hipify {

struct DeviceScan {
  template <class Operator, class Initial, class In>
  using Accumulator = std::decay_t<rocprim::invoke_result_t<Operator, rocprim::detail::input_type_t<Initial>,
                                                            typename std::iterator_traits<In>::value_type>>;

  template <class In, class Out, class Operator, class Initial>
  static hipError_t ExclusiveScan(void* scratch, size_t& bytes, In in, Out out, Operator combine, Initial initial,
                                  size_t count, hipStream_t stream = 0, bool debug = false) {
    return rocprim::exclusive_scan<rocprim::default_config, In, Out, Initial, Operator, Accumulator<Operator, Initial, In>>(
        scratch, bytes, in, out, initial, count, combine, stream, debug);
  }

  template <class Items, class Operator, class Initial>
  static hipError_t ExclusiveScan(void* scratch, size_t& bytes, Items items, Operator combine, Initial initial,
                                  size_t count, hipStream_t stream = 0, bool debug = false) {
    return ExclusiveScan(scratch, bytes, items, items, combine, initial, count, stream, debug);
  }

  template <class Keys, class In, class Out, class Operator, class Initial, class Equal = rocprim::equal_to<>>
  static hipError_t ExclusiveScanByKey(void* scratch, size_t& bytes, Keys keys, In in, Out out, Operator combine,
                                       Initial initial, size_t count, Equal equal = Equal(), hipStream_t stream = 0,
                                       bool debug = false) {
    return rocprim::exclusive_scan_by_key<rocprim::default_config, Keys, In, Out, Initial, Operator, Equal,
                                          Accumulator<Operator, Initial, In>>(scratch, bytes, keys, in, out, initial,
                                                                              count, combine, equal, stream, debug);
  }
};

}  // namespace hipify

#endif
#endif
