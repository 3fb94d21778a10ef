// Launching kernels.
#include "runtime/devices.h"
#include "runtime/modules.h"
#include "runtime/streams.h"

namespace runtime {
namespace {

// How long a kernel runs before other streams and host threads get a turn.
constexpr uint64_t instructions_per_turn = 1 << 20;

struct Configuration {
  dim3 grid, block;
  size_t shared_bytes;
  hipStream_t stream;
};

thread_local std::vector<Configuration> configurations;

// A copy of the arguments, in the form that hipGraphKernelNodeGetParams gives.
struct ArgumentCopy {
  std::vector<uint8_t> bytes;
  std::vector<void*> addresses;
};

uint64_t volume(const dim3& size) { return uint64_t(size.x) * size.y * size.z; }

void check_launch(const emulator::Kernel& kernel, const hipKernelNodeParams& launch, bool cooperative) {
  const dim3 &grid = launch.gridDim, &block = launch.blockDim;
  // AMD GPUs count a grid in threads, with 32 bits for each axis.
  require(std::max({uint64_t(grid.x) * block.x, uint64_t(grid.y) * block.y, uint64_t(grid.z) * block.z}) <= UINT32_MAX,
          hipErrorInvalidConfiguration);
  require(volume(grid) && volume(block) && volume(block) <= max_block_threads,
          rocm7 ? hipErrorInvalidConfiguration : hipErrorInvalidValue);
  require(kernel.shared_bytes + size_t(launch.sharedMemBytes) <= shared_memory_bytes);
  require(volume(block) <= kernel.max_threads, hipErrorLaunchFailure);
  if (cooperative)
    require(volume(grid) <= uint64_t(compute_units()) * blocks_per_unit(kernel, volume(block), launch.sharedMemBytes),
            hipErrorCooperativeLaunchTooLarge);
}

std::shared_ptr<ArgumentCopy> copy_arguments(const emulator::Kernel& kernel, void** values, void** extra) {
  require(values ? !extra : extra || kernel.arguments.empty());
  if (extra)
    require(extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER && extra[2] == HIP_LAUNCH_PARAM_BUFFER_SIZE &&
            extra[4] == HIP_LAUNCH_PARAM_END);
  auto copy = std::make_shared<ArgumentCopy>(std::vector<uint8_t>(kernel.argument_bytes));
  for (const emulator::Argument& argument : kernel.arguments) {
    const void* value = values ? *values++ : static_cast<char*>(extra[1]) + argument.offset;
    copy->addresses.push_back(memcpy(copy->bytes.data() + argument.offset, value, argument.size));
  }
  return copy;
}

Operation launch_operation(const emulator::Kernel& kernel, hipKernelNodeParams parameters, int device,
                           bool cooperative) {
  check_launch(kernel, parameters, cooperative);
  const auto arguments = copy_arguments(kernel, parameters.kernelParams, parameters.extra);
  parameters.kernelParams = arguments->addresses.data();
  parameters.extra = nullptr;
  const dim3 &grid = parameters.gridDim, &block = parameters.blockDim;
  const emulator::Launch launch{.kernel = &kernel,
                                .grid = {grid.x, grid.y, grid.z},
                                .block = {block.x, block.y, block.z},
                                .dynamic_shared_bytes = parameters.sharedMemBytes,
                                .arguments = arguments->bytes,
                                .cooperative = cooperative,
                                .stack_bytes = uint32_t(device_state(device).stack_bytes)};
  const auto work = [launch, dispatch = std::shared_ptr<emulator::Dispatch>()]() mutable {
    if (!dispatch) dispatch = std::make_shared<emulator::Dispatch>(launch);
    return dispatch->advance(instructions_per_turn);
  };
  return {{.type = hipGraphNodeTypeKernel, .kernel = parameters}, work, arguments};
}

void launch_kernel(const emulator::Kernel& kernel, const void* function, const Configuration& configuration,
                   void** values, void** extra, bool cooperative) {
  const hipKernelNodeParams parameters{.blockDim = configuration.block,
                                       .extra = extra,
                                       .func = const_cast<void*>(function),
                                       .gridDim = configuration.grid,
                                       .kernelParams = values,
                                       .sharedMemBytes = unsigned(configuration.shared_bytes)};
  hipStream_t stream = resolve(configuration.stream);
  submit(stream, launch_operation(kernel, parameters, stream->device, cooperative));
}

hipError_t launch_by_host_function(const void* function, const Configuration& configuration, void** values,
                                   bool cooperative) {
  return call([&] {
    const emulator::Kernel& kernel = find_kernel(function, resolve(configuration.stream)->device);
    launch_kernel(kernel, function, configuration, values, nullptr, cooperative);
  });
}

hipError_t launch_by_handle(hipFunction_t function, const Configuration& configuration, void** values, void** extra,
                            bool cooperative) {
  return call([&] {
    const dim3& grid = configuration.grid;
    require(grid.x <= INT32_MAX && grid.y <= 65536 && grid.z <= 65536);
    launch_kernel(kernel_of(function), function, configuration, values, extra, cooperative);
  });
}

}  // namespace

Operation kernel_operation(const hipKernelNodeParams& parameters, int device) {
  require(parameters.func);
  return launch_operation(find_any_kernel(parameters.func, device), parameters, device, false);
}

extern "C" {

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream) {
  return call([&] { configurations.push_back({grid, block, shared_bytes, stream}); });
}

hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, hipStream_t* stream) {
  return call([&] {
    const Configuration& configuration = configurations.back();
    *grid = configuration.grid;
    *block = configuration.block;
    *shared_bytes = configuration.shared_bytes;
    *stream = configuration.stream;
    configurations.pop_back();
  });
}

hipError_t hipLaunchKernel(const void* function, dim3 grid, dim3 block, void** values, size_t shared_bytes,
                           hipStream_t stream) {
  return launch_by_host_function(function, {grid, block, shared_bytes, stream}, values, false);
}

hipError_t hipLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block, void** values, unsigned shared_bytes,
                                      hipStream_t stream) {
  return launch_by_host_function(function, {grid, block, shared_bytes, stream}, values, true);
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                                 hipStream_t stream, void** values, void** extra) {
  return launch_by_handle(function, {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream},
                          values, extra, false);
}

hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                            unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                                            hipStream_t stream, void** values) {
  return launch_by_handle(function, {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream},
                          values, nullptr, true);
}

#if HIP_VERSION_MAJOR >= 7
hipError_t hipLaunchKernelExC(const hipLaunchConfig_t* config, const void* function, void** values) {
  if (!config) return call([] { fail(hipErrorInvalidConfiguration); });
  bool cooperative = false;
  for (unsigned i = 0; i < config->numAttrs; ++i) {
    if (config->attrs[i].id != hipLaunchAttributeCooperative) lack("launch attributes other than the cooperative one");
    cooperative = config->attrs[i].val.cooperative;
  }
  return launch_by_host_function(
      function, {config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream}, values, cooperative);
}
#endif

}  // extern "C"
}  // namespace runtime
