// The attributes of a kernel, and its occupancy.
#include "runtime/devices.h"
#include "runtime/modules.h"

namespace runtime {
namespace {

using emulator::Kernel;

// Four SIMDs make a compute unit, or on RDNA the pair that ROCm counts as one.
int resident_threads(const Kernel& kernel) {
  const bool rdna = emulator::gpu().family == emulator::Family::rdna3;
  const size_t vector_registers = round_up(std::max(kernel.vector_registers, 1u), rdna ? 24 : 8);
  size_t waves = std::min<size_t>(rdna ? 16 : 8, (rdna ? 1536 : 512) / vector_registers);
  if (!rdna) waves = std::min(waves, 800 / round_up(std::max(kernel.scalar_registers, 1u), 16));
  return 4 * waves * kernel.lanes;
}

void active_blocks(int* blocks, const Kernel& kernel, int block_threads, size_t shared_bytes) {
  require(blocks && block_threads > 0);
  *blocks = blocks_per_unit(kernel, block_threads, shared_bytes);
}

// ROCm does not look at the kernel's launch bounds here, so the size that it gives may not launch.
void best_block_size(int* blocks, int* threads, const Kernel& kernel, size_t shared_bytes, int limit) {
  require(blocks && threads);
  if (limit <= 0 || limit > max_block_threads) limit = max_block_threads;
  *threads = std::min<int>(resident_threads(kernel), round_up(limit, kernel.lanes));
  *blocks = compute_units() * blocks_per_unit(kernel, *threads, shared_bytes);
}

hipFuncAttributes attributes_of(const Kernel& kernel) {
  const hipDeviceProp_t device = properties(current_device);
  hipFuncAttributes attributes{};
  attributes.binaryVersion = attributes.ptxVersion = device.major * 10 + device.minor;
  attributes.sharedSizeBytes = kernel.shared_bytes;
  attributes.maxDynamicSharedSizeBytes = shared_memory_bytes - kernel.shared_bytes;
  attributes.localSizeBytes = kernel.private_bytes;
  attributes.maxThreadsPerBlock = kernel.max_threads;
  attributes.numRegs = kernel.vector_registers;
  return attributes;
}

int function_attribute(const hipFuncAttributes& attributes, hipFunction_attribute attribute) {
  switch (attribute) {
    case HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK: return attributes.maxThreadsPerBlock;
    case HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES: return attributes.sharedSizeBytes;
    case HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES: return attributes.constSizeBytes;
    case HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES: return attributes.localSizeBytes;
    case HIP_FUNC_ATTRIBUTE_NUM_REGS: return attributes.numRegs;
    case HIP_FUNC_ATTRIBUTE_PTX_VERSION: return attributes.ptxVersion;
    case HIP_FUNC_ATTRIBUTE_BINARY_VERSION: return attributes.binaryVersion;
    case HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA: return attributes.cacheModeCA;
    case HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: return attributes.maxDynamicSharedSizeBytes;
    case HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT: return attributes.preferredShmemCarveout;
    default: fail(hipErrorInvalidValue);
  }
}

}  // namespace

int blocks_per_unit(const Kernel& kernel, int block_threads, size_t dynamic_shared_bytes) {
  if (block_threads > max_block_threads) return 0;
  const size_t shared_bytes = std::max<size_t>(kernel.shared_bytes + dynamic_shared_bytes, 1);
  return std::min(resident_threads(kernel) / round_up(block_threads, kernel.lanes), shared_memory_bytes / shared_bytes);
}

extern "C" {

hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* function) {
  return call([&] {
    require(attributes);
    *attributes = attributes_of(find_kernel(function));
  });
}

hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t function) {
  return call([&] {
    require(value);
    *value = function_attribute(attributes_of(kernel_of(function)), attribute);
  });
}

// A launch does not depend on these three.
hipError_t hipFuncSetAttribute(const void* function, hipFuncAttribute attribute, int value) {
  return call([&] {
    const int room = attributes_of(find_any_kernel(function)).maxDynamicSharedSizeBytes;
    if (attribute == hipFuncAttributeMaxDynamicSharedMemorySize) return require(value >= 0 && value <= room);
    require(attribute == hipFuncAttributePreferredSharedMemoryCarveout && value >= -1 && value <= 100);
  });
}

hipError_t hipFuncSetCacheConfig(const void* function, hipFuncCache_t config) {
  return call([&] {
    require(function, hipErrorInvalidDeviceFunction);
    require(config <= hipFuncCachePreferEqual);
  });
}

hipError_t hipFuncSetSharedMemConfig(const void* function, hipSharedMemConfig config) {
  return call([&] {
    require(function, hipErrorInvalidDeviceFunction);
    require(config <= hipSharedMemBankSizeEightByte);
  });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function, int threads, size_t shared) {
  return call([&] { active_blocks(blocks, find_kernel(function), threads, shared); });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* function, int threads,
                                                                 size_t shared, unsigned) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared);
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, hipFunction_t function, int threads,
                                                              size_t shared) {
  return call([&] { active_blocks(blocks, kernel_of(function), threads, shared); });
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, hipFunction_t function, int threads,
                                                                       size_t shared, unsigned) {
  return hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, const void* function, size_t shared,
                                             int limit) {
  return call([&] { best_block_size(blocks, threads, find_kernel(function), shared, limit); });
}

hipError_t hipModuleOccupancyMaxPotentialBlockSize(int* blocks, int* threads, hipFunction_t function, size_t shared,
                                                   int limit) {
  return call([&] { best_block_size(blocks, threads, kernel_of(function), shared, limit); });
}

hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads, hipFunction_t function,
                                                            size_t shared, int limit, unsigned) {
  return hipModuleOccupancyMaxPotentialBlockSize(blocks, threads, function, shared, limit);
}

}  // extern "C"
}  // namespace runtime
