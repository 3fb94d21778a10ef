#include <nvml.h>
#include <stdio.h>

static unsigned value;
#define SHOW(call) (value = 0, status = (call), status ? printf(" (%s)", nvmlErrorString(status)) : printf(" %u", value))

int main(void) {
  nvmlReturn_t status;
  nvmlDevice_t gpu, found, first;
  char text[NVML_DEVICE_UUID_V2_BUFFER_SIZE];
  unsigned index, other;
  SHOW(nvmlDeviceGetCount(&value));
  SHOW(nvmlInit());
  if (status) return puts(""), 0;
  SHOW(nvmlDeviceGetCount_v2(&value));
  SHOW(nvmlDeviceGetHandleByIndex(2, &gpu));
  SHOW(nvmlDeviceGetHandleByUUID("GPU-0", &gpu));
  nvmlSystemGetDriverVersion(text, sizeof text);
  printf(" %s\n", text);
  nvmlDeviceGetHandleByIndex(0, &first);
  for (index = 0; nvmlDeviceGetHandleByIndex_v2(index, &gpu) == NVML_SUCCESS; ++index) {
    nvmlPciInfo_t pci;
    nvmlMemory_t memory;
    nvmlUtilization_t busy;
    nvmlSample_t sample;
    nvmlValueType_t type;
    nvmlProcessInfo_t process;
    nvmlGpuP2PStatus_t peer;
    unsigned long cpus[2], nodes;
    unsigned long long energy;

    nvmlDeviceGetName(gpu, text, sizeof text);
    printf("%s", text);
    SHOW(nvmlDeviceGetName(gpu, text, 4));
    nvmlDeviceGetUUID(gpu, text, sizeof text);
    nvmlDeviceGetHandleByUUID(text, &found);
    printf(" %s", text);
    SHOW(nvmlDeviceGetIndex(found, &value));
    nvmlDeviceGetPciInfo(gpu, &pci);
    printf("\npci %s %x", pci.busId, pci.pciDeviceId);
    nvmlDeviceGetHandleByPciBusId(index ? pci.busIdLegacy : "03:00.0", &found);
    SHOW(nvmlDeviceGetIndex(found, &value));
    nvmlDeviceGetP2PStatus(gpu, first, NVML_P2P_CAPS_INDEX_READ, &peer);
    nvmlDeviceGetCpuAffinity(gpu, 2, cpus);
    nvmlDeviceGetMemoryAffinity(gpu, 1, &nodes, NVML_AFFINITY_SCOPE_NODE);
    nvmlDeviceGetMemoryInfo(gpu, &memory);
    printf(" peer %d cpus %lx %lx nodes %lx", peer == NVML_P2P_STATUS_OK, cpus[0], cpus[1], nodes);
    printf("\nmemory %llu %llu %llu heat", memory.total >> 30, memory.free >> 30, memory.used >> 30);
    SHOW(nvmlDeviceGetTemperature(gpu, NVML_TEMPERATURE_GPU, &value));
    SHOW(nvmlDeviceGetTemperatureThreshold(gpu, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN, &value));
    SHOW(nvmlDeviceGetTemperatureThreshold(gpu, NVML_TEMPERATURE_THRESHOLD_SHUTDOWN, &value));
    SHOW(nvmlDeviceGetFanSpeed(gpu, &value));
    printf("\npower");
    SHOW(nvmlDeviceGetPowerUsage(gpu, &value));
    SHOW(nvmlDeviceGetPowerManagementLimit(gpu, &value));
    SHOW(nvmlDeviceGetPowerManagementLimitConstraints(gpu, &value, &other));
    nvmlDeviceGetTotalEnergyConsumption(gpu, &energy);
    printf(" %u %llu clocks", other, energy);
    SHOW(nvmlDeviceGetClockInfo(gpu, NVML_CLOCK_SM, &value));
    SHOW(nvmlDeviceGetMaxClockInfo(gpu, NVML_CLOCK_MEM, &value));
    nvmlDeviceGetUtilizationRates(gpu, &busy);
    other = 1, nvmlDeviceGetSamples(gpu, NVML_MEMORY_UTILIZATION_SAMPLES, 0, &type, &other, &sample);
    other = 1, status = nvmlDeviceGetComputeRunningProcesses(gpu, &other, &process);
    printf("\nbusy %u %u %u processes %s %u %u %llu\n", busy.gpu, busy.memory, sample.sampleValue.uiVal,
           nvmlErrorString(status), other, process.pid, process.usedGpuMemory);
  }
  SHOW(nvmlShutdown());
  SHOW(nvmlDeviceGetCount(&value));
  return puts(""), 0;
}
