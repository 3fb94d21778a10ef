// Which GPUs there are, and where: NVML's handles, names, addresses and affinity. It serves C as well as C++.
#ifndef HIPIFY_NVML_DEVICES_H
#define HIPIFY_NVML_DEVICES_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "nvml_session.h"
#include "versions.h"

HIPIFY_FROM_SMI(num_monitor_devices, (uint32_t * count), (count))
HIPIFY_FROM_SMI(version_str_get, (uint32_t component, char* text, uint32_t room), (component, text, room))
HIPIFY_FROM_SMI(dev_name_get, (uint32_t index, char* text, size_t room), (index, text, room))
HIPIFY_FROM_SMI(dev_serial_number_get, (uint32_t index, char* text, uint32_t room), (index, text, room))
HIPIFY_FROM_SMI(dev_vbios_version_get, (uint32_t index, char* text, uint32_t room), (index, text, room))
HIPIFY_SMI_QUERY(dev_unique_id_get, uint64_t)
HIPIFY_SMI_QUERY(dev_pci_id_get, uint64_t)
HIPIFY_SMI_QUERY(dev_id_get, uint16_t)
HIPIFY_SMI_QUERY(dev_vendor_id_get, uint16_t)
HIPIFY_SMI_QUERY(dev_subsystem_id_get, uint16_t)
HIPIFY_SMI_QUERY(dev_subsystem_vendor_id_get, uint16_t)
HIPIFY_SMI_QUERY(topo_numa_affinity_get, int32_t)
HIPIFY_SMI_CHOSEN(is_P2P_accessible, bool)

// A handle is the library's index plus one, so a null handle is an index that it refuses.
static inline uint32_t hipifySmiIndex(nvmlDevice_t device) { return (uint32_t)((uintptr_t)device - 1); }

// The library takes a null result for a question whether it has the query, so those are stopped here.
#define HIPIFY_NVML_NEEDS(is_valid) HIPIFY_NVML_TRY((is_valid) ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT)

static inline nvmlReturn_t nvmlSystemGetDriverVersion(char* text, unsigned room) {
  return hipify_rsmi_version_str_get(0, text, room);
}

static inline nvmlReturn_t nvmlSystemGetCudaDriverVersion(int* version) {
  HIPIFY_NVML_NEEDS(version);
  *version = HIPIFY_STATED_VERSION;
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetCount(unsigned* count) { return hipify_rsmi_num_monitor_devices(count); }

static inline nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t* device) {
  unsigned count;
  HIPIFY_NVML_TRY(nvmlDeviceGetCount(&count));
  HIPIFY_NVML_NEEDS(device && index < count);
  *device = (nvmlDevice_t)((uintptr_t)index + 1);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned* index) {
  HIPIFY_NVML_TRY(nvmlDeviceGetHandleByIndex(hipifySmiIndex(device), &device));
  HIPIFY_NVML_NEEDS(index);
  *index = hipifySmiIndex(device);
  return NVML_SUCCESS;
}

// The capability that the translated code was told.
static inline nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int* major, int* minor) {
  HIPIFY_NVML_NEEDS(device && major && minor);
  *major = HIPIFY_STATED_ARCH / 100, *minor = HIPIFY_STATED_ARCH / 10 % 10;
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* text, unsigned room) {
  return hipify_rsmi_dev_name_get(hipifySmiIndex(device), text, room);
}

static inline nvmlReturn_t nvmlDeviceGetSerial(nvmlDevice_t device, char* text, unsigned room) {
  return hipify_rsmi_dev_serial_number_get(hipifySmiIndex(device), text, room);
}

static inline nvmlReturn_t nvmlDeviceGetVbiosVersion(nvmlDevice_t device, char* text, unsigned room) {
  return hipify_rsmi_dev_vbios_version_get(hipifySmiIndex(device), text, room);
}

// Programs compare it with the runtime's UUID, whose bytes are the 16 hex digits of the GPU's id, or "XX" for none.
static inline nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char* text, unsigned room) {
  char bytes[17] = "XX";
  uint64_t id = 0;
  unsigned i;
  const nvmlReturn_t status = hipify_rsmi_dev_unique_id_get(hipifySmiIndex(device), &id);
  if (status != NVML_ERROR_NOT_SUPPORTED) HIPIFY_NVML_TRY(status);
  HIPIFY_NVML_NEEDS(text);
  if (room < sizeof "GPU-" + 36) return NVML_ERROR_INSUFFICIENT_SIZE;
  if (id) snprintf(bytes, sizeof bytes, "%016llx", (unsigned long long)id);
  text += snprintf(text, 4, "GPU");
  for (i = 0; i < 16; ++i) text += snprintf(text, 4, "%s%02x", 0x551 >> i & 1 ? "-" : "", bytes[i] & 0xff);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetHandleByUUID(const char* uuid, nvmlDevice_t* device) {
  char text[NVML_DEVICE_UUID_BUFFER_SIZE];
  unsigned count, i;
  HIPIFY_NVML_TRY(nvmlDeviceGetCount(&count));
  HIPIFY_NVML_NEEDS(uuid);
  for (i = 0; i < count; ++i) {
    HIPIFY_NVML_TRY(nvmlDeviceGetHandleByIndex(i, device));
    if (nvmlDeviceGetUUID(*device, text, sizeof text) == NVML_SUCCESS && !strcasecmp(text, uuid)) return NVML_SUCCESS;
  }
  return NVML_ERROR_NOT_FOUND;
}

static inline nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t* pci) {
  const uint32_t index = hipifySmiIndex(device);
  uint16_t ids[4] = {0};
  uint64_t address;
  unsigned function;
  HIPIFY_NVML_TRY(hipify_rsmi_dev_pci_id_get(index, &address));
  HIPIFY_NVML_NEEDS(pci);
  pci->domain = (unsigned)(address >> 32), pci->bus = address >> 8 & 0xff, pci->device = address >> 3 & 0x1f;
  function = address & 7;
  hipify_rsmi_dev_id_get(index, &ids[0]), hipify_rsmi_dev_vendor_id_get(index, &ids[1]);
  hipify_rsmi_dev_subsystem_id_get(index, &ids[2]), hipify_rsmi_dev_subsystem_vendor_id_get(index, &ids[3]);
  pci->pciDeviceId = (unsigned)ids[0] << 16 | ids[1], pci->pciSubSystemId = (unsigned)ids[2] << 16 | ids[3];
  snprintf(pci->busId, sizeof pci->busId, "%08X:%02X:%02X.%u", pci->domain, pci->bus, pci->device, function);
  snprintf(pci->busIdLegacy, sizeof pci->busIdLegacy, "%04X:%02X:%02X.%u", pci->domain & 0xffff, pci->bus, pci->device,
           function);
  return NVML_SUCCESS;
}

// As "domain:bus:device.function", where the domain and the function may be left out.
static inline nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char* text, nvmlDevice_t* device) {
  unsigned domain, bus, slot, function = 0, count, i;
  uint64_t address;
  HIPIFY_NVML_TRY(nvmlDeviceGetCount(&count));
  HIPIFY_NVML_NEEDS(text);
  if (sscanf(text, "%x:%x:%x.%x", &domain, &bus, &slot, &function) < 3) {
    HIPIFY_NVML_NEEDS(sscanf(text, "%x:%x.%x", &bus, &slot, &function) >= 2);
    domain = 0;
  }
  for (i = 0; i < count; ++i)
    if (hipify_rsmi_dev_pci_id_get(i, &address) == NVML_SUCCESS && address >> 32 == domain &&
        (address & 0xffff) == (bus << 8 | slot << 3 | function))
      return nvmlDeviceGetHandleByIndex(i, device);
  return NVML_ERROR_NOT_FOUND;
}

static inline nvmlReturn_t nvmlDeviceGetP2PStatus(nvmlDevice_t device, nvmlDevice_t peer, nvmlGpuP2PCapsIndex_t access,
                                                  nvmlGpuP2PStatus_t* status) {
  bool is_accessible = true;
  HIPIFY_NVML_NEEDS(status && access <= NVML_P2P_CAPS_INDEX_WRITE);
  if (device != peer)
    HIPIFY_NVML_TRY(hipify_rsmi_is_P2P_accessible(hipifySmiIndex(device), hipifySmiIndex(peer), &is_accessible));
  *status = is_accessible ? NVML_P2P_STATUS_OK : NVML_P2P_STATUS_NOT_SUPPORTED;
  return NVML_SUCCESS;
}

enum { hipifyMaskBits = 8 * sizeof(unsigned long), hipifyMaskWords = 4096 / hipifyMaskBits };

static inline void hipifySetMaskBit(unsigned long* mask, unsigned words, unsigned bit) {
  if (bit / hipifyMaskBits < words) mask[bit / hipifyMaskBits] |= 1ul << bit % hipifyMaskBits;
}

// A machine without NUMA gives -1, and has one node.
static inline nvmlReturn_t nvmlDeviceGetNumaNodeId(nvmlDevice_t device, unsigned* node) {
  int32_t found;
  HIPIFY_NVML_TRY(hipify_rsmi_topo_numa_affinity_get(hipifySmiIndex(device), &found));
  HIPIFY_NVML_NEEDS(node);
  *node = found < 0 ? 0 : (unsigned)found;
  return NVML_SUCCESS;
}

// Both scopes give the GPU's node.
static inline nvmlReturn_t nvmlDeviceGetMemoryAffinity(nvmlDevice_t device, unsigned words, unsigned long* nodes,
                                                       nvmlAffinityScope_t scope) {
  unsigned node;
  HIPIFY_NVML_TRY(nvmlDeviceGetNumaNodeId(device, &node));
  HIPIFY_NVML_NEEDS(words && nodes && scope <= NVML_AFFINITY_SCOPE_SOCKET);
  hipifySetMaskBit((unsigned long*)memset(nodes, 0, words * sizeof *nodes), words, node);
  return NVML_SUCCESS;
}

#ifndef HIPIFY_NUMA_NODES
#define HIPIFY_NUMA_NODES "/sys/devices/system/node"
#endif

// Linux lists a node's CPUs as "0-15,32-47".
static inline nvmlReturn_t nvmlDeviceGetCpuAffinity(nvmlDevice_t device, unsigned words, unsigned long* cpus) {
  char path[sizeof HIPIFY_NUMA_NODES + 32];
  unsigned node, first, last;
  int read;
  FILE* list;
  HIPIFY_NVML_TRY(nvmlDeviceGetNumaNodeId(device, &node));
  HIPIFY_NVML_NEEDS(words && cpus);
  snprintf(path, sizeof path, "%s/node%u/cpulist", HIPIFY_NUMA_NODES, node);
  if (!(list = fopen(path, "r"))) return NVML_ERROR_NOT_SUPPORTED;
  memset(cpus, 0, words * sizeof *cpus);
  for (; (read = fscanf(list, "%u-%u", &first, &last)) > 0; fgetc(list))
    for (last = read == 2 ? last : first; first <= last; ++first) hipifySetMaskBit(cpus, words, first);
  fclose(list);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetCpuAffinityWithinScope(nvmlDevice_t device, unsigned words, unsigned long* cpus,
                                                               nvmlAffinityScope_t scope) {
  HIPIFY_NVML_NEEDS(scope <= NVML_AFFINITY_SCOPE_SOCKET);
  return nvmlDeviceGetCpuAffinity(device, words, cpus);
}

// <sched.h> declares this only if _GNU_SOURCE came before every include.
int hipifySetAffinity(int thread, size_t bytes, const unsigned long* cpus) __asm__("sched_setaffinity");

// It fails in a container that has none of those CPUs.
static inline nvmlReturn_t nvmlDeviceSetCpuAffinity(nvmlDevice_t device) {
  unsigned long cpus[hipifyMaskWords];
  HIPIFY_NVML_TRY(nvmlDeviceGetCpuAffinity(device, hipifyMaskWords, cpus));
  return hipifySetAffinity(0, sizeof cpus, cpus) ? NVML_ERROR_NOT_SUPPORTED : NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceClearCpuAffinity(nvmlDevice_t device) {
  unsigned long cpus[hipifyMaskWords];
  HIPIFY_NVML_NEEDS(device);
  memset(cpus, 0xff, sizeof cpus);
  return hipifySetAffinity(0, sizeof cpus, cpus) ? NVML_ERROR_UNKNOWN : NVML_SUCCESS;
}

#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex
#define nvmlDeviceGetHandleByPciBusId_v2 nvmlDeviceGetHandleByPciBusId
#define nvmlDeviceGetPciInfo_v3 nvmlDeviceGetPciInfo
#define nvmlSystemGetCudaDriverVersion_v2 nvmlSystemGetCudaDriverVersion

#endif
