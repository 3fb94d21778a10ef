#include "hipify_support/device_properties.h"
#include "hipify_support/device_settings.h"
#include "hipify_support/launch_attributes.h"
#include "hipify_support/launch_config.h"
#include "hipify_support/lenient.h"
#include "hipify_support/parameter_launches.h"
#include <hip/hip_runtime.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) \
  if (call) printf("line %d failed\n", __LINE__), exit(1)

__global__ void fill(float* out, double start, short step) {
  out[threadIdx.x] = start + step * threadIdx.x;
  hipifyTriggerProgrammaticLaunchCompletion();
}

template <class T>
__global__ void mirror(T* data) {
  extern __shared__ float held[];
  hipifyGridDependencySynchronize();
  held[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = held[blockDim.x - 1 - threadIdx.x];
}

__global__ void shift(int whole, float* data, float part) {
  data[(blockIdx.y * gridDim.x + blockIdx.x) * 4 + threadIdx.y * 2 + threadIdx.x] += whole + part;
}

static void show(const char* what, const float* data) {
  float host[16];
  CHECK(hipDeviceSynchronize());
  CHECK(hipMemcpy(host, data, sizeof host, hipMemcpyDeviceToHost));
  printf("%s:", what);
  for (float each : host) printf(" %g", each);
  printf("\n");
}

static void keep_in_cache(hipStream_t stream, float* data) {
  CHECK(hipifyDeviceSetLimit(hipifyLimitPersistingL2CacheSize, 1 << 20));
  hipifyStreamAttrValue given, read;
  given.accessPolicyWindow = {data, 64, 0.5f, hipAccessPropertyPersisting, hipAccessPropertyStreaming};
  CHECK(hipifyStreamSetAttribute(stream, hipifyStreamAttributeAccessPolicyWindow, &given));
  hipStream_t other;
  CHECK(hipStreamCreate(&other));
  CHECK(hipifyStreamCopyAttributes(other, stream));
  CHECK(hipifyStreamGetAttribute(other, hipifyStreamAttributeAccessPolicyWindow, &read));
  const hipifyAccessPolicyWindow& window = read.accessPolicyWindow;
  printf("window: %d %.1f %d\n", window.base_ptr == data, window.hitRatio, window.hitProp == hipAccessPropertyPersisting);
  CHECK(hipifyCtxResetPersistingL2Cache());
}

static void launch_dependent(hipStream_t stream, float* data) {
  hipifyLaunchAttribute options[2];
  options[0].id = hipifyLaunchAttributeProgrammaticStreamSerialization;
  options[0].val.programmaticStreamSerializationAllowed = 1;
  options[1].id = hipifyLaunchAttributePriority;
  options[1].val.priority = 0;
  hipifyLaunchConfig_t how = {dim3(1), dim3(16), 0, stream, nullptr, 0};
  CHECK(hipifyLaunchKernelEx(&how, fill, data, 3, 2L));  // Neither number has its parameter's type.
  how.dynamicSmemBytes = 64, how.attrs = options, how.numAttrs = 2;
  CHECK(hipifyLaunchKernelEx(&how, mirror<float>, data));
  show("dependent", data);

  options[0].id = hipifyLaunchAttributeCooperative;
  options[0].val.cooperative = 1;
  void* arguments[] = {&data};
  CHECK(hipifyLaunchKernelExC(&how, (const void*)mirror<float>, arguments));
  show("cooperative", data);
}

static hipFunction_t function_of(const void* kernel) {
  hipFunction_t function;
  CHECK(hipGetFuncBySymbol(&function, kernel));
  return function;
}

static void launch_by_driver(hipStream_t stream, float* data) {
  hipFunction_t shifting = function_of((const void*)shift), mirroring = function_of((const void*)mirror<float>);
  CHECK(hipifyParamSeti(shifting, 0, 100));
  CHECK(hipifyParamSetv(mirroring, 0, &data, sizeof data));
  CHECK(hipifyParamSetv(shifting, 8, &data, sizeof data));
  CHECK(hipifyParamSetf(shifting, 16, 0.5f));
  CHECK(hipifyParamSetSize(shifting, 20));
  CHECK(hipifyParamSetSize(mirroring, 8));
  CHECK(hipifyFuncSetBlockShape(shifting, 2, 2, 1));
  CHECK(hipifyFuncSetBlockShape(mirroring, 16, 1, 1));
  CHECK(hipifyFuncSetSharedSize(mirroring, 64));
  CHECK(hipifyLaunchGridAsync(shifting, 1, 3, stream));
  CHECK(hipifyParamSeti(shifting, 0, 1000));
  CHECK(hipifyLaunchGrid(shifting, 2, 1));
  CHECK(hipifyLaunchBlock(mirroring));
  show("by parameters", data);

  hipifyLaunchAttribute option;
  option.id = hipifyLaunchAttributeProgrammaticStreamSerialization;
  option.value.programmaticStreamSerializationAllowed = 1;
  hipifyDrvLaunchConfig how = {1, 1, 1, 8, 1, 1, 32, stream, &option, 1};
  void* arguments[] = {&data};
  CHECK(hipifyDrvLaunchKernelEx(&how, mirroring, arguments, nullptr));
  show("by the driver", data);

  hipCtx_t current, owner;
  int multicast = -1;
  CHECK(hipCtxGetCurrent(&current));
  CHECK(hipifyStreamGetCtx(stream, &owner));
  CHECK(hipifyDeviceGetAttribute(&multicast, hipifyDeviceAttributeMulticastSupported, 0));
  printf("context: %d, answered: %d\n", owner == current, multicast == 0 || multicast == 1);
}

int main() {
  float* data;
  hipStream_t stream;
  CHECK(hipMalloc(&data, 64));
  CHECK(hipStreamCreate(&stream));
  keep_in_cache(stream, data);
  launch_dependent(stream, data);
  launch_by_driver(stream, data);
}
