// Scenes for test_runtime.py. The argument names one, and it prints what the runtime answers.
#include <hip/hip_runtime.h>
#include <unistd.h>

#include <cstdio>
#include <map>
#include <string>
#include <vector>

#define SAY(label, call) printf("%s: %s\n", label, hipGetErrorName(call))
#define SHOW(label, number) printf("%s: %ld\n", label, long(number))

__device__ int variable = 5;
__managed__ int managed_variable = 6;

__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }
__global__ void add_variables() { managed_variable += variable; }
__global__ void __launch_bounds__(128) bounded() {}

__global__ void wait_and_pass_on(int* flag, int awaited) {
  while (atomicAdd(flag, 0) != awaited) continue;
  atomicAdd(flag, 1);
}

int* managed_number() {
  int* number;
  hipMallocManaged(&number, sizeof *number);
  *number = 0;
  return number;
}

hipStream_t new_stream(unsigned flags = hipStreamDefault) {
  hipStream_t stream;
  hipStreamCreateWithFlags(&stream, flags);
  return stream;
}

void declared_only() {
  hipCtx_t context;
  SAY("create", hipCtxCreate(&context, 0, 0));
  int* number = managed_number();
  append<<<1, 1>>>(number, 1);
  SAY("hipCtxSynchronize", hipCtxSynchronize());
  SHOW("after it", *number);
  SAY("hipProfilerStart", hipProfilerStart());
  SAY("primary flags", hipDevicePrimaryCtxSetFlags(0, 0));
  SAY("printf limit", hipDeviceSetLimit(hipLimitPrintfFifoSize, 1 << 20));
  int value;
  SAY("surface attribute", hipDeviceGetAttribute(&value, hipDeviceAttributeMaxSurface2D, 0));
}

void properties() {
  hipDeviceProp_t device;
  hipGetDeviceProperties(&device, 0);
  printf("target: %s\ncapability: %d.%d\n", device.gcnArchName, device.major, device.minor);
  SHOW("lanes", device.warpSize);
  SHOW("shared", device.sharedMemPerBlock);
  int value;
  hipDeviceGetAttribute(&value, hipDeviceAttributeImageSupport, 0);
  SHOW("images", value);
  hipRuntimeGetVersion(&value);
  printf("version: %d.%d\n", value / 10'000'000, value / 100'000 % 100);
  hipOccupancyMaxActiveBlocksPerMultiprocessor(&value, append, 64, 0);
  SHOW("blocks of 64", value);
  hipOccupancyMaxActiveBlocksPerMultiprocessor(&value, append, 64, 20000);
  SHOW("with shared memory", value);
}

void launches() {
  append<<<1, 2048>>>(nullptr, 0);
  SAY("large block", hipPeekAtLastError());
  hipDeviceSynchronize();
  SAY("after another call", hipGetLastError());
  SAY("asked again", hipGetLastError());
  bounded<<<1, 256>>>();
  SAY("beyond the bounds", hipGetLastError());
  bounded<<<1 << 26, 128>>>();
  SAY("2^33 threads", hipGetLastError());
  bounded<<<1, 1, 65540>>>();
  SAY("shared memory", hipGetLastError());
  SAY("cooperative", hipLaunchCooperativeKernel((void*)bounded, 1000, 128, nullptr, 0, nullptr));
}

void memory() {
  char *device, host[32], other[32];
  hipMalloc(&device, 16);
  SAY("copy past the end", hipMemcpy(device + 8, host, 9, hipMemcpyHostToDevice));
  SAY("copy with no device", hipMemcpy(other, host, 8, hipMemcpyHostToDevice));
  SAY("fill of the host", hipMemset(host, 0, 8));
  SAY("narrow pitch", hipMemcpy2D(device, 4, host, 8, 8, 2, hipMemcpyHostToDevice));
  SAY("symbol by default", hipMemcpyToSymbol(variable, host, 4, 0, hipMemcpyDefault));
  SAY("no symbol", hipMemcpyToSymbol((const void*)host, host, 4));
  SAY("free", hipFree(device));
  SAY("free again", hipFree(device));
  SAY("empty managed", hipMallocManaged(&device, 0));
  SAY("too much", hipMalloc(&device, 1ul << 40));
  SAY("free null in a stream", hipFreeAsync(nullptr, nullptr));
}

void copies() {
  char text[] = "abcdefgh", result[] = "............";
  hipPitchedPtr box;
  hipMalloc3D(&box, {3, 2, 2});
  hipMemset3D(box, '-', {3, 2, 2});
  hipMemcpy3DParms in{.srcPtr = {text, 2, 2, 2}, .dstPos = {1, 0, 0}, .dstPtr = box, .extent = {2, 2, 2}};
  in.kind = hipMemcpyHostToDevice;
  hipMemcpy3D(&in);
  hipMemcpy2D(result, 3, box.ptr, box.pitch, 3, 4, hipMemcpyDeviceToHost);
  printf("box: %s\n", result);

  hipMemcpyAsync(box.ptr, text, 1, hipMemcpyHostToDevice);
  hipMemcpy2DAsync((char*)box.ptr + 1, 1, text, 1, 1, 1, hipMemcpyHostToDevice);
  text[0] = 'z';
  hipMemcpy(result, box.ptr, 2, hipMemcpyDeviceToHost);
  printf("linear and pitched: %.2s\n", result);

  const int thirty = 30;
  hipMemcpyToSymbol(variable, &thirty, sizeof thirty);
  add_variables<<<1, 1>>>();
  hipDeviceSynchronize();
  SHOW("variables", managed_variable);
}

void order() {
  int* number = managed_number();
  hipStream_t blocking = new_stream(), apart = new_stream(hipStreamNonBlocking);
  append<<<1, 1, 0, apart>>>(number, 3);
  append<<<1, 1, 0, blocking>>>(number, 1);
  append<<<1, 1>>>(number, 2);
  SHOW("before any wait", *number);
  hipStreamSynchronize(nullptr);
  SHOW("null stream", *number);
  hipEvent_t event;
  hipEventCreate(&event);
  hipEventRecord(event, apart);
  hipStreamWaitEvent(blocking, event);
  hipLaunchHostFunc(blocking, [](void* data) { *static_cast<int*>(data) *= 2; }, number);
  hipStreamSynchronize(blocking);
  SHOW("event and callback", *number);
}

void waits() {
  int* flag = managed_number();
  wait_and_pass_on<<<1, 1, 0, new_stream()>>>(flag, 2);
  wait_and_pass_on<<<1, 1, 0, new_stream()>>>(flag, 1);
  __atomic_store_n(flag, 1, __ATOMIC_SEQ_CST);
  while (__atomic_load_n(flag, __ATOMIC_SEQ_CST) != 3) usleep(1000);
  SHOW("flag", *flag);
}

void graphs() {
  int *number = managed_number(), digit = 7;
  hipStream_t origin = new_stream(), branch = new_stream();
  hipEvent_t event;
  hipEventCreate(&event);
  hipGraph_t graph;
  const auto capture = [&](bool join) {
    hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal);
    append<<<1, 1, 0, origin>>>(number, 1);
    hipEventRecord(event, origin);
    hipStreamWaitEvent(branch, event);
    append<<<1, 1, 0, branch>>>(number, 2);
    hipEventRecord(event, branch);
    if (join) hipStreamWaitEvent(origin, event);
    return hipStreamEndCapture(origin, &graph);
  };
  SAY("not joined", capture(false));
  SAY("joined", capture(true));
  hipGraphExec_t executable;
  hipGraphInstantiateWithFlags(&executable, graph, 0);
  hipGraphLaunch(executable, origin);
  hipGraphNode_t root;
  size_t count = 1;
  hipGraphGetRootNodes(graph, &root, &count);
  hipKernelNodeParams kernel;
  hipGraphKernelNodeGetParams(root, &kernel);
  void* arguments[] = {kernel.kernelParams[0], &digit};
  kernel.kernelParams = arguments;
  hipGraphExecKernelNodeSetParams(executable, root, &kernel);
  hipGraphLaunch(executable, origin);
  hipStreamSynchronize(origin);
  SHOW("two launches", *number);

  hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal);
  SAY("allocation", hipMalloc(&number, 4));
  SAY("after it", hipStreamEndCapture(origin, &graph));
}

void per_thread() {
  int *number = managed_number(), digit = 4;
  void* arguments[] = {&number, &digit};
  hipLaunchKernel_spt((void*)append, 1, 1, arguments, 0, nullptr);
  hipStreamSynchronize(hipStreamPerThread);
  SHOW("number", *number);
}

void arrays() {
  hipArray_t array;
  hipChannelFormatDesc format{};
  hipMallocArray(&array, &format, 1, 1);
}

int main(int, char** arguments) {
#define SCENE(name) {#name, name}
  const std::map<std::string, void (*)()> scenes = {
      SCENE(declared_only), SCENE(properties), SCENE(launches), SCENE(memory),     SCENE(copies),
      SCENE(order),         SCENE(waits),      SCENE(graphs),   SCENE(per_thread), SCENE(arrays)};
  scenes.at(arguments[1])();
}
