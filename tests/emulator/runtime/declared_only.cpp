// Functions that ROCm declares and exports, and that do nothing but fail.
#include "runtime/api.h"

namespace runtime {
namespace {

hipError_t refuse(hipError_t error = hipErrorNotSupported) {
  return call([&] { fail(error); });
}

using ApiVersion = std::conditional_t<rocm7, unsigned, int>;

}  // namespace

extern "C" {

hipError_t hipProfilerStart() { return refuse(); }
hipError_t hipProfilerStop() { return refuse(); }
hipError_t hipCtxSynchronize() { return refuse(); }
hipError_t hipCtxGetApiVersion(hipCtx_t, ApiVersion*) { return refuse(); }
hipError_t hipCtxGetCacheConfig(hipFuncCache_t*) { return refuse(); }
hipError_t hipCtxSetCacheConfig(hipFuncCache_t) { return refuse(); }
hipError_t hipCtxSetSharedMemConfig(hipSharedMemConfig) { return refuse(); }
hipError_t hipCtxGetFlags(unsigned*) { return refuse(); }
hipError_t hipDevicePrimaryCtxSetFlags(hipDevice_t, unsigned) { return refuse(hipErrorContextAlreadyInUse); }
hipError_t hipMemMapArrayAsync(hipArrayMapInfo*, unsigned, hipStream_t) { return refuse(); }

#if HIP_VERSION < 70100000
hipError_t hipSetValidDevices(int*, int) { return refuse(); }
#endif

}  // extern "C"
}  // namespace runtime
