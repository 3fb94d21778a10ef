// CUDA's cooperative groups, as `hipify::groups`. HIP's own count a wavefront's lanes and lack much.
#ifndef HIPIFY_GROUPS_H
#define HIPIFY_GROUPS_H

#include "groups_tiles.h"

#ifdef __HIPCC__
#include <type_traits>

extern "C++" {
namespace hipify {
namespace groups {

template <class Group, class Function, class... Arguments>
HIPIFY_WARP_INLINE void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
HIPIFY_WARP_INLINE auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) ->
    typename std::decay<decltype(function(static_cast<Arguments&&>(arguments)...))>::type {
  typename std::decay<decltype(function(static_cast<Arguments&&>(arguments)...))>::type result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace groups
}  // namespace hipify
}
#endif

#endif
