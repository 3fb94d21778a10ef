// Device properties and attributes. The numbers are AMD's, but for two that programs size their work by:
// the compute units and the memory are few.
#include <cstdio>

#include "runtime/devices.h"

namespace runtime {
namespace {

struct Board {
  emulator::Family family;
  const char* features;
  int major, minor, clock_mhz, memory_clock_mhz, bus_bits, l2_mib, dies;
  bool has_images;
};

const Board boards[] = {
    {emulator::Family::cdna2, ":sramecc+:xnack-", 9, 0, 1700, 1600, 4096, 8, 1, true},   // MI210
    {emulator::Family::cdna3, ":sramecc+:xnack-", 9, 4, 2100, 1300, 8192, 4, 8, false},  // MI300X
    {emulator::Family::rdna3, "", 11, 0, 2371, 1249, 384, 6, 1, true},                   // RX 7900 XTX
};

const Board& board() { return *std::ranges::find(boards, emulator::gpu().family, &Board::family); }

void set_limits(hipDeviceProp_t& p) {
  p.warpSize = emulator::gpu().lanes;
  p.multiProcessorCount = compute_units();
  p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = p.maxThreadsDim[2] = max_block_threads;
  p.maxGridSize[0] = INT32_MAX;
  p.maxGridSize[1] = p.maxGridSize[2] = 65536;
  p.maxThreadsPerMultiProcessor = 2048;
  p.maxBlocksPerMultiProcessor = p.maxThreadsPerMultiProcessor / max_block_threads;
  p.regsPerBlock = p.regsPerMultiprocessor = 65536;
  p.totalGlobalMem = memory_bytes();
  p.totalConstMem = p.memPitch = INT32_MAX;
  p.sharedMemPerBlock = p.sharedMemPerBlockOptin = p.maxSharedMemoryPerMultiProcessor = shared_memory_bytes;
  // Before ROCm 7.2 this is the sum for the whole GPU.
  p.sharedMemPerMultiprocessor = shared_memory_bytes * (HIP_VERSION < 70200000 ? compute_units() : 1);
  p.l2CacheSize = p.persistingL2CacheMaxSize = board().l2_mib << 20;
}

void set_image_limits(hipDeviceProp_t& p) {
  p.textureAlignment = p.surfaceAlignment = p.texturePitchAlignment = pitch_alignment;
  if (!board().has_images) return;
  p.maxTexture1DLinear = p.maxTexture1DMipmap = INT32_MAX;
  p.maxTexture1D = p.maxSurface1D = 16384;
  for (int* size : {p.maxTexture2D, p.maxSurface2D, p.maxTexture3D, p.maxSurface3D, p.maxTexture2DLayered,
                    p.maxSurface2DLayered, p.maxTexture1DLayered, p.maxSurface1DLayered})
    size[0] = size[1] = 16384;
  p.maxTexture3D[2] = p.maxSurface3D[2] = p.maxTexture2DLayered[2] = p.maxSurface2DLayered[2] = 8192;
  p.maxTexture1DLayered[1] = p.maxSurface1DLayered[1] = 8192;
}

// unifiedAddressing stays 0: ROCm sets it only where the host can address the GPU's memory directly.
void set_abilities(hipDeviceProp_t& p) {
  p.concurrentKernels = p.deviceOverlap = p.streamPrioritiesSupported = p.ipcEventSupported = 1;
  p.canMapHostMemory = p.hostRegisterSupported = p.hostNativeAtomicSupported = p.isLargeBar = 1;
  p.managedMemory = p.concurrentManagedAccess = p.memoryPoolsSupported = 1;
  p.globalL1CacheSupported = p.localL1CacheSupported = 1;
  p.cooperativeLaunch = p.cooperativeMultiDeviceLaunch = 1;
  p.cooperativeMultiDeviceUnmatchedFunc = p.cooperativeMultiDeviceUnmatchedSharedMem = 1;
  p.cooperativeMultiDeviceUnmatchedGridDim = p.cooperativeMultiDeviceUnmatchedBlockDim = 1;
  p.asyncEngineCount = 8;
  p.memoryPoolSupportedHandleTypes = hipMemHandleTypePosixFileDescriptor;
  hipDeviceArch_t& a = p.arch;
  a.hasGlobalInt32Atomics = a.hasSharedInt32Atomics = a.hasGlobalInt64Atomics = a.hasSharedInt64Atomics = 1;
  a.hasGlobalFloatAtomicExch = a.hasSharedFloatAtomicExch = a.hasFloatAtomicAdd = a.hasDoubles = 1;
  a.hasWarpVote = a.hasWarpBallot = a.hasWarpShuffle = a.hasThreadFenceSystem = a.has3dGrid = 1;
}

// ROCm refuses the attributes that have no row, among them most limits of textures and surfaces.
size_t attribute_of(const hipDeviceProp_t& p, hipDeviceAttribute_t attribute) {
#define ATTRIBUTE(name, value) \
  case hipDeviceAttribute##name: return value
  switch (attribute) {
    ATTRIBUTE(AccessPolicyMaxWindowSize, p.accessPolicyMaxWindowSize);
    ATTRIBUTE(AsicRevision, p.asicRevision);
    ATTRIBUTE(AsyncEngineCount, p.asyncEngineCount);
    ATTRIBUTE(CanMapHostMemory, p.canMapHostMemory);
    ATTRIBUTE(CanUseHostPointerForRegisteredMem, p.canUseHostPointerForRegisteredMem);
    ATTRIBUTE(CanUseStreamWaitValue, 1);
    ATTRIBUTE(ClockRate, p.clockRate);
    ATTRIBUTE(ComputeCapabilityMajor, p.major);
    ATTRIBUTE(ComputeCapabilityMinor, p.minor);
    ATTRIBUTE(ComputeMode, p.computeMode);
    ATTRIBUTE(ComputePreemptionSupported, p.computePreemptionSupported);
    ATTRIBUTE(ConcurrentKernels, p.concurrentKernels);
    ATTRIBUTE(ConcurrentManagedAccess, p.concurrentManagedAccess);
    ATTRIBUTE(CooperativeLaunch, p.cooperativeLaunch);
    ATTRIBUTE(CooperativeMultiDeviceLaunch, p.cooperativeMultiDeviceLaunch);
    ATTRIBUTE(CooperativeMultiDeviceUnmatchedBlockDim, p.cooperativeMultiDeviceUnmatchedBlockDim);
    ATTRIBUTE(CooperativeMultiDeviceUnmatchedFunc, p.cooperativeMultiDeviceUnmatchedFunc);
    ATTRIBUTE(CooperativeMultiDeviceUnmatchedGridDim, p.cooperativeMultiDeviceUnmatchedGridDim);
    ATTRIBUTE(CooperativeMultiDeviceUnmatchedSharedMem, p.cooperativeMultiDeviceUnmatchedSharedMem);
    ATTRIBUTE(DeviceOverlap, p.deviceOverlap);
    ATTRIBUTE(DirectManagedMemAccessFromHost, p.directManagedMemAccessFromHost);
    ATTRIBUTE(EccEnabled, p.ECCEnabled);
    ATTRIBUTE(FineGrainSupport, 1);
    ATTRIBUTE(GlobalL1CacheSupported, p.globalL1CacheSupported);
    ATTRIBUTE(HostNativeAtomicSupported, p.hostNativeAtomicSupported);
    ATTRIBUTE(HostRegisterSupported, p.hostRegisterSupported);
    ATTRIBUTE(ImageSupport, board().has_images);
    ATTRIBUTE(Integrated, p.integrated);
    ATTRIBUTE(IsLargeBar, p.isLargeBar);
    ATTRIBUTE(IsMultiGpuBoard, p.isMultiGpuBoard);
    ATTRIBUTE(KernelExecTimeout, p.kernelExecTimeoutEnabled);
    ATTRIBUTE(L2CacheSize, p.l2CacheSize);
    ATTRIBUTE(LocalL1CacheSupported, p.localL1CacheSupported);
    ATTRIBUTE(LuidDeviceNodeMask, p.luidDeviceNodeMask);
    ATTRIBUTE(ManagedMemory, p.managedMemory);
    ATTRIBUTE(MaxBlockDimX, p.maxThreadsDim[0]);
    ATTRIBUTE(MaxBlockDimY, p.maxThreadsDim[1]);
    ATTRIBUTE(MaxBlockDimZ, p.maxThreadsDim[2]);
    ATTRIBUTE(MaxBlocksPerMultiProcessor, p.maxBlocksPerMultiProcessor);
    ATTRIBUTE(MaxGridDimX, p.maxGridSize[0]);
    ATTRIBUTE(MaxGridDimY, p.maxGridSize[1]);
    ATTRIBUTE(MaxGridDimZ, p.maxGridSize[2]);
    ATTRIBUTE(MaxPitch, p.memPitch);
    ATTRIBUTE(MaxRegistersPerBlock, p.regsPerBlock);
    ATTRIBUTE(MaxRegistersPerMultiprocessor, p.regsPerMultiprocessor);
    ATTRIBUTE(MaxSharedMemoryPerBlock, p.sharedMemPerBlock);
    ATTRIBUTE(MaxSharedMemoryPerMultiprocessor, p.maxSharedMemoryPerMultiProcessor);
    ATTRIBUTE(MaxSurface1D, p.maxSurface1D);
    ATTRIBUTE(MaxTexture1DLinear, p.maxTexture1DLinear);
    ATTRIBUTE(MaxTexture1DMipmap, p.maxTexture1DMipmap);
    ATTRIBUTE(MaxTexture1DWidth, p.maxTexture1D);
    ATTRIBUTE(MaxTexture2DHeight, p.maxTexture2D[1]);
    ATTRIBUTE(MaxTexture2DWidth, p.maxTexture2D[0]);
    ATTRIBUTE(MaxTexture3DDepth, p.maxTexture3D[2]);
    ATTRIBUTE(MaxTexture3DHeight, p.maxTexture3D[1]);
    ATTRIBUTE(MaxTexture3DWidth, p.maxTexture3D[0]);
    ATTRIBUTE(MaxTextureCubemap, p.maxTextureCubemap);
    ATTRIBUTE(MaxThreadsPerBlock, p.maxThreadsPerBlock);
    ATTRIBUTE(MaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor);
    ATTRIBUTE(MemoryBusWidth, p.memoryBusWidth);
    ATTRIBUTE(MemoryClockRate, p.memoryClockRate);
    ATTRIBUTE(MemoryPoolSupportedHandleTypes, p.memoryPoolSupportedHandleTypes);
    ATTRIBUTE(MemoryPoolsSupported, p.memoryPoolsSupported);
    ATTRIBUTE(MultiGpuBoardGroupID, p.multiGpuBoardGroupID);
    ATTRIBUTE(MultiprocessorCount, p.multiProcessorCount);
    ATTRIBUTE(PageableMemoryAccess, p.pageableMemoryAccess);
    ATTRIBUTE(PageableMemoryAccessUsesHostPageTables, p.pageableMemoryAccessUsesHostPageTables);
    ATTRIBUTE(PciBusId, p.pciBusID);
    ATTRIBUTE(PciDeviceId, p.pciDeviceID);
    ATTRIBUTE(PciDomainID, p.pciDomainID);
    ATTRIBUTE(PersistingL2CacheMaxSize, p.persistingL2CacheMaxSize);
    ATTRIBUTE(PhysicalMultiProcessorCount, p.multiProcessorCount);
    ATTRIBUTE(ReservedSharedMemPerBlock, p.reservedSharedMemPerBlock);
    ATTRIBUTE(SharedMemPerBlockOptin, p.sharedMemPerBlockOptin);
    ATTRIBUTE(SharedMemPerMultiprocessor, p.sharedMemPerMultiprocessor);
    ATTRIBUTE(StreamPrioritiesSupported, p.streamPrioritiesSupported);
    ATTRIBUTE(SurfaceAlignment, p.surfaceAlignment);
    ATTRIBUTE(TextureAlignment, p.textureAlignment);
    ATTRIBUTE(TexturePitchAlignment, p.texturePitchAlignment);
    ATTRIBUTE(TotalConstantMemory, p.totalConstMem);
    ATTRIBUTE(TotalGlobalMem, p.totalGlobalMem);
    ATTRIBUTE(UnifiedAddressing, 1);
    ATTRIBUTE(VirtualMemoryManagementSupported, 1);
    ATTRIBUTE(WallClockRate, 100'000);
    ATTRIBUTE(WarpSize, p.warpSize);
#if HIP_VERSION_MAJOR >= 7
    ATTRIBUTE(NumberOfXccs, board().dies);
    case hipDeviceAttributeHostNumaId:
    case hipDeviceAttributeMaxAvailableVgprsPerThread:
    case hipDeviceAttributePciChipId:
#endif
    case hipDeviceAttributeHdpMemFlushCntl:
    case hipDeviceAttributeHdpRegFlushCntl:
      emulator::stop(emulator::Status::unsupported, "the emulator lacks device attribute %d", attribute);
    default: fail(hipErrorInvalidValue);
  }
}

}  // namespace

int compute_units() { return emulator::setting("UNITS", 2); }
size_t memory_bytes() { return emulator::setting("MEMORY", 8l << 30); }

hipDeviceProp_t properties(int device) {
  require_device(device);
  hipDeviceProp_t p = {};
  snprintf(p.name, sizeof p.name, "Emulated %s", emulator::gpu().name);
  snprintf(p.gcnArchName, sizeof p.gcnArchName, "%s%s", emulator::gpu().name, board().features);
  p.uuid.bytes[0] = p.pciBusID = device + 1;
  p.major = board().major;
  p.minor = board().minor;
  p.clockRate = board().clock_mhz * 1000;
  p.clockInstructionRate = 1'000'000;
  p.memoryClockRate = board().memory_clock_mhz * 1000;
  p.memoryBusWidth = board().bus_bits;
  set_limits(p);
  set_image_limits(p);
  set_abilities(p);
  return p;
}

extern "C" {

hipError_t hipDriverGetVersion(int* version) { return give(version, HIP_VERSION); }
hipError_t hipRuntimeGetVersion(int* version) { return give(version, HIP_VERSION); }

hipError_t hipGetDeviceProperties(hipDeviceProp_t* result, int device) {
  return call([&] {
    require(result);
    *result = properties(device);
  });
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  return call([&] {
    require(value);
    *value = std::min<size_t>(attribute_of(properties(device), attribute), INT32_MAX);
  });
}

hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device) {
  return call([&] {
    require(major && minor);
    *major = properties(device).major;
    *minor = properties(device).minor;
  });
}

hipError_t hipDeviceGetName(char* name, int length, hipDevice_t device) {
  return call([&] {
    require(name && length > 0);
    snprintf(name, length, "%s", properties(device).name);
  });
}

hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device) {
  return call([&] {
    require(uuid);
    *uuid = properties(device).uuid;
  });
}

hipError_t hipDeviceGetPCIBusId(char* id, int length, int device) {
  return call([&] {
    require(id && length > 12);
    snprintf(id, length, "0000:%02x:00.0", properties(device).pciBusID);
  });
}

hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t device) {
  return call([&] {
    require(bytes);
    *bytes = properties(device).totalGlobalMem;
  });
}

}  // extern "C"
}  // namespace runtime
