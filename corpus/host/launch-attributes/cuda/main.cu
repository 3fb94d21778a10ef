#include <cuda.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) \
  if (call) printf("line %d failed\n", __LINE__), exit(1)

__global__ void fill(float* out, double start, short step) {
  out[threadIdx.x] = start + step * threadIdx.x;
  cudaTriggerProgrammaticLaunchCompletion();
}

template <class T>
__global__ void mirror(T* data) {
  extern __shared__ float held[];
  cudaGridDependencySynchronize();
  held[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = held[blockDim.x - 1 - threadIdx.x];
}

__global__ void shift(int whole, float* data, float part) {
  data[(blockIdx.y * gridDim.x + blockIdx.x) * 4 + threadIdx.y * 2 + threadIdx.x] += whole + part;
}

static void show(const char* what, const float* data) {
  float host[16];
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost));
  printf("%s:", what);
  for (float each : host) printf(" %g", each);
  printf("\n");
}

static void keep_in_cache(cudaStream_t stream, float* data) {
  CHECK(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 1 << 20));
  cudaStreamAttrValue given, read;
  given.accessPolicyWindow = {data, 64, 0.5f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
  CHECK(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &given));
  cudaStream_t other;
  CHECK(cudaStreamCreate(&other));
  CHECK(cudaStreamCopyAttributes(other, stream));
  CHECK(cudaStreamGetAttribute(other, cudaStreamAttributeAccessPolicyWindow, &read));
  const cudaAccessPolicyWindow& window = read.accessPolicyWindow;
  printf("window: %d %.1f %d\n", window.base_ptr == data, window.hitRatio, window.hitProp == cudaAccessPropertyPersisting);
  CHECK(cudaCtxResetPersistingL2Cache());
}

static void launch_dependent(cudaStream_t stream, float* data) {
  cudaLaunchAttribute options[2];
  options[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
  options[0].val.programmaticStreamSerializationAllowed = 1;
  options[1].id = cudaLaunchAttributePriority;
  options[1].val.priority = 0;
  cudaLaunchConfig_t how = {dim3(1), dim3(16), 0, stream, nullptr, 0};
  CHECK(cudaLaunchKernelEx(&how, fill, data, 3, 2L));  // Neither number has its parameter's type.
  how.dynamicSmemBytes = 64, how.attrs = options, how.numAttrs = 2;
  CHECK(cudaLaunchKernelEx(&how, mirror<float>, data));
  show("dependent", data);

  options[0].id = cudaLaunchAttributeCooperative;
  options[0].val.cooperative = 1;
  void* arguments[] = {&data};
  CHECK(cudaLaunchKernelExC(&how, (const void*)mirror<float>, arguments));
  show("cooperative", data);
}

static cudaFunction_t function_of(const void* kernel) {
  cudaFunction_t function;
  CHECK(cudaGetFuncBySymbol(&function, kernel));
  return function;
}

static void launch_by_driver(CUstream stream, float* data) {
  CUfunction shifting = function_of((const void*)shift), mirroring = function_of((const void*)mirror<float>);
  CHECK(cuParamSeti(shifting, 0, 100));
  CHECK(cuParamSetv(mirroring, 0, &data, sizeof data));
  CHECK(cuParamSetv(shifting, 8, &data, sizeof data));
  CHECK(cuParamSetf(shifting, 16, 0.5f));
  CHECK(cuParamSetSize(shifting, 20));
  CHECK(cuParamSetSize(mirroring, 8));
  CHECK(cuFuncSetBlockShape(shifting, 2, 2, 1));
  CHECK(cuFuncSetBlockShape(mirroring, 16, 1, 1));
  CHECK(cuFuncSetSharedSize(mirroring, 64));
  CHECK(cuLaunchGridAsync(shifting, 1, 3, stream));
  CHECK(cuParamSeti(shifting, 0, 1000));
  CHECK(cuLaunchGrid(shifting, 2, 1));
  CHECK(cuLaunch(mirroring));
  show("by parameters", data);

  CUlaunchAttribute option;
  option.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
  option.value.programmaticStreamSerializationAllowed = 1;
  CUlaunchConfig how = {1, 1, 1, 8, 1, 1, 32, stream, &option, 1};
  void* arguments[] = {&data};
  CHECK(cuLaunchKernelEx(&how, mirroring, arguments, nullptr));
  show("by the driver", data);

  CUcontext current, owner;
  int multicast = -1;
  CHECK(cuCtxGetCurrent(&current));
  CHECK(cuStreamGetCtx(stream, &owner));
  CHECK(cuDeviceGetAttribute(&multicast, CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED, 0));
  printf("context: %d, answered: %d\n", owner == current, multicast == 0 || multicast == 1);
}

int main() {
  float* data;
  cudaStream_t stream;
  CHECK(cudaMalloc(&data, 64));
  CHECK(cudaStreamCreate(&stream));
  keep_in_cache(stream, data);
  launch_dependent(stream, data);
  launch_by_driver(stream, data);
}
