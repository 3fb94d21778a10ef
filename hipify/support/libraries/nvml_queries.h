// Stands for <nvml.h>: what a GPU is doing, in NVML's units. It serves C as well as C++.
#ifndef HIPIFY_NVML_QUERIES_H
#define HIPIFY_NVML_QUERIES_H

#include <sys/time.h>

#include "nvml_devices.h"

// The layouts of rsmi_frequencies_t and rsmi_process_info_t, and values of the library's enumerations.
typedef struct {
  bool has_deep_sleep;
  uint32_t count, current;
  uint64_t hertz[33];
} hipifySmiClocks;

typedef struct {
  uint32_t pid, pasid;
  uint64_t bytes, dma_time;
  uint32_t occupancy;
} hipifySmiProcess;

enum { hipifySmiVram = 0, hipifySmiSystemClock = 0, hipifySmiMemoryClock = 4 };
enum { hipifySmiEdge = 0, hipifySmiJunction = 1, hipifySmiCurrent = 0, hipifySmiCritical = 5, hipifySmiEmergency = 7 };

HIPIFY_SMI_CHOSEN(dev_memory_total_get, uint64_t)
HIPIFY_SMI_CHOSEN(dev_memory_usage_get, uint64_t)
HIPIFY_SMI_CHOSEN(dev_power_cap_get, uint64_t)
HIPIFY_SMI_CHOSEN(dev_gpu_clk_freq_get, hipifySmiClocks)
HIPIFY_SMI_CHOSEN(dev_fan_speed_get, int64_t)
HIPIFY_SMI_CHOSEN(dev_fan_speed_max_get, uint64_t)
HIPIFY_SMI_CHOSEN(compute_process_info_by_device_get, hipifySmiProcess)
HIPIFY_SMI_QUERY(dev_busy_percent_get, uint32_t)
HIPIFY_SMI_QUERY(dev_memory_busy_percent_get, uint32_t)
HIPIFY_FROM_SMI(dev_temp_metric_get, (uint32_t index, uint32_t sensor, uint32_t metric, int64_t* value),
                (index, sensor, metric, value))
HIPIFY_FROM_SMI(dev_power_get, (uint32_t index, uint64_t* value, uint32_t* kind), (index, value, kind))
HIPIFY_FROM_SMI(dev_power_cap_range_get, (uint32_t index, uint32_t sensor, uint64_t* most, uint64_t* least),
                (index, sensor, most, least))
HIPIFY_FROM_SMI(dev_energy_count_get, (uint32_t index, uint64_t* count, float* step, uint64_t* time),
                (index, count, step, time))
HIPIFY_FROM_SMI(compute_process_info_get, (hipifySmiProcess * processes, uint32_t* count), (processes, count))
HIPIFY_FROM_SMI(compute_process_gpus_get, (uint32_t pid, uint32_t* indices, uint32_t* count), (pid, indices, count))

static inline nvmlReturn_t hipifyNvmlGive(unsigned* result, uint64_t value) {
  HIPIFY_NVML_NEEDS(result);
  *result = (unsigned)value;
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory) {
  uint64_t total, used;
  HIPIFY_NVML_TRY(hipify_rsmi_dev_memory_total_get(hipifySmiIndex(device), hipifySmiVram, &total));
  HIPIFY_NVML_TRY(hipify_rsmi_dev_memory_usage_get(hipifySmiIndex(device), hipifySmiVram, &used));
  HIPIFY_NVML_NEEDS(memory);
  memory->total = total, memory->used = used, memory->free = total - used;
  return NVML_SUCCESS;
}

// Some GPUs have no sensor at the edge.
static inline nvmlReturn_t hipifySmiDegrees(nvmlDevice_t device, uint32_t metric, unsigned* degrees) {
  int64_t thousandths;
  if (hipify_rsmi_dev_temp_metric_get(hipifySmiIndex(device), hipifySmiEdge, metric, &thousandths) != NVML_SUCCESS)
    HIPIFY_NVML_TRY(hipify_rsmi_dev_temp_metric_get(hipifySmiIndex(device), hipifySmiJunction, metric, &thousandths));
  return hipifyNvmlGive(degrees, thousandths < 0 ? 0 : (uint64_t)thousandths / 1000);
}

static inline nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensor,
                                                    unsigned* degrees) {
  HIPIFY_NVML_NEEDS(sensor == NVML_TEMPERATURE_GPU);
  return hipifySmiDegrees(device, hipifySmiCurrent, degrees);
}

static inline nvmlReturn_t nvmlDeviceGetTemperatureThreshold(nvmlDevice_t device, nvmlTemperatureThresholds_t threshold,
                                                             unsigned* degrees) {
  return hipifySmiDegrees(device, threshold == NVML_TEMPERATURE_THRESHOLD_SHUTDOWN ? hipifySmiEmergency : hipifySmiCritical,
                          degrees);
}

static inline nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned* milliwatts) {
  uint64_t microwatts;
  uint32_t kind;
  HIPIFY_NVML_TRY(hipify_rsmi_dev_power_get(hipifySmiIndex(device), &microwatts, &kind));
  return hipifyNvmlGive(milliwatts, microwatts / 1000);
}

static inline nvmlReturn_t nvmlDeviceGetPowerManagementLimit(nvmlDevice_t device, unsigned* milliwatts) {
  uint64_t microwatts;
  HIPIFY_NVML_TRY(hipify_rsmi_dev_power_cap_get(hipifySmiIndex(device), 0, &microwatts));
  return hipifyNvmlGive(milliwatts, microwatts / 1000);
}

static inline nvmlReturn_t nvmlDeviceGetEnforcedPowerLimit(nvmlDevice_t device, unsigned* milliwatts) {
  return nvmlDeviceGetPowerManagementLimit(device, milliwatts);
}

static inline nvmlReturn_t nvmlDeviceGetPowerManagementLimitConstraints(nvmlDevice_t device, unsigned* least,
                                                                        unsigned* most) {
  uint64_t high, low;
  HIPIFY_NVML_TRY(hipify_rsmi_dev_power_cap_range_get(hipifySmiIndex(device), 0, &high, &low));
  HIPIFY_NVML_TRY(hipifyNvmlGive(least, low / 1000));
  return hipifyNvmlGive(most, high / 1000);
}

static inline nvmlReturn_t nvmlDeviceGetTotalEnergyConsumption(nvmlDevice_t device, unsigned long long* millijoules) {
  uint64_t count, time;
  float microjoules;
  HIPIFY_NVML_TRY(hipify_rsmi_dev_energy_count_get(hipifySmiIndex(device), &count, &microjoules, &time));
  HIPIFY_NVML_NEEDS(millijoules);
  *millijoules = (unsigned long long)((double)count * microjoules / 1000);
  return NVML_SUCCESS;
}

// The library lists a clock's levels from the lowest, and says which it is at.
static inline nvmlReturn_t hipifySmiMegahertz(nvmlDevice_t device, nvmlClockType_t type, bool highest, unsigned* megahertz) {
  const uint32_t which = type == NVML_CLOCK_MEM ? hipifySmiMemoryClock : hipifySmiSystemClock;
  hipifySmiClocks levels;
  uint32_t level;
  if (type > NVML_CLOCK_MEM) return NVML_ERROR_NOT_SUPPORTED;
  HIPIFY_NVML_TRY(hipify_rsmi_dev_gpu_clk_freq_get(hipifySmiIndex(device), which, &levels));
  level = highest ? levels.count - 1 : levels.current;
  return level < levels.count ? hipifyNvmlGive(megahertz, levels.hertz[level] / 1000000) : NVML_ERROR_NO_DATA;
}

static inline nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz) {
  return hipifySmiMegahertz(device, type, false, megahertz);
}

static inline nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz) {
  return hipifySmiMegahertz(device, type, true, megahertz);
}

// The library's reasons are bits that differ from GPU to GPU. Each use is a warning.
static inline nvmlReturn_t nvmlDeviceGetCurrentClocksThrottleReasons(nvmlDevice_t device, unsigned long long* reasons) {
  return device && reasons ? NVML_ERROR_NOT_SUPPORTED : NVML_ERROR_INVALID_ARGUMENT;
}

static inline nvmlReturn_t nvmlDeviceGetFanSpeed(nvmlDevice_t device, unsigned* percent) {
  int64_t speed;
  uint64_t most;
  HIPIFY_NVML_TRY(hipify_rsmi_dev_fan_speed_get(hipifySmiIndex(device), 0, &speed));
  HIPIFY_NVML_TRY(hipify_rsmi_dev_fan_speed_max_get(hipifySmiIndex(device), 0, &most));
  return most ? hipifyNvmlGive(percent, (uint64_t)speed * 100 / most) : NVML_ERROR_NOT_SUPPORTED;
}

static inline nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t* percent) {
  HIPIFY_NVML_NEEDS(percent);
  HIPIFY_NVML_TRY(hipify_rsmi_dev_busy_percent_get(hipifySmiIndex(device), &percent->gpu));
  return hipify_rsmi_dev_memory_busy_percent_get(hipifySmiIndex(device), &percent->memory);
}

// The library keeps no history, so there is one sample, taken now.
static inline nvmlReturn_t nvmlDeviceGetSamples(nvmlDevice_t device, nvmlSamplingType_t what, unsigned long long since,
                                                nvmlValueType_t* type, unsigned* count, nvmlSample_t* samples) {
  const uint32_t index = hipifySmiIndex(device);
  struct timeval now;
  unsigned value;
  HIPIFY_NVML_TRY(what == NVML_TOTAL_POWER_SAMPLES       ? nvmlDeviceGetPowerUsage(device, &value)
                  : what == NVML_GPU_UTILIZATION_SAMPLES ? hipify_rsmi_dev_busy_percent_get(index, &value)
                                                         : hipify_rsmi_dev_memory_busy_percent_get(index, &value));
  HIPIFY_NVML_NEEDS(type && count && (*count || !samples));
  *type = NVML_VALUE_TYPE_UNSIGNED_INT, *count = 1;
  if (!samples) return NVML_SUCCESS;
  gettimeofday(&now, NULL);
  samples->timeStamp = now.tv_sec * 1000000ull + now.tv_usec, samples->sampleValue.uiVal = value;
  return samples->timeStamp > since ? NVML_SUCCESS : NVML_ERROR_NOT_FOUND;
}

static inline nvmlReturn_t nvmlDeviceGetComputeRunningProcesses(nvmlDevice_t device, unsigned* count,
                                                                nvmlProcessInfo_t* found) {
  hipifySmiProcess all[512], here;
  uint32_t processes = sizeof all / sizeof *all, indices[128], gpus, room, i;
  HIPIFY_NVML_NEEDS(device && count);
  HIPIFY_NVML_TRY(hipify_rsmi_compute_process_info_get(all, &processes));
  room = found ? *count : 0, *count = 0;
  for (i = 0; i < processes; ++i) {
    gpus = sizeof indices / sizeof *indices;
    if (hipify_rsmi_compute_process_gpus_get(all[i].pid, indices, &gpus) != NVML_SUCCESS) continue;  // It has ended.
    while (gpus && indices[gpus - 1] != hipifySmiIndex(device)) --gpus;
    if (!gpus || ++*count > room) continue;
    if (hipify_rsmi_compute_process_info_by_device_get(all[i].pid, hipifySmiIndex(device), &here) != NVML_SUCCESS)
      here.bytes = (uint64_t)NVML_VALUE_NOT_AVAILABLE;
    found->pid = all[i].pid, found->usedGpuMemory = here.bytes;
    found->gpuInstanceId = found->computeInstanceId = ~0u;
    ++found;
  }
  return *count > room ? NVML_ERROR_INSUFFICIENT_SIZE : NVML_SUCCESS;
}

#define nvmlDeviceGetComputeRunningProcesses_v3 nvmlDeviceGetComputeRunningProcesses

#endif
