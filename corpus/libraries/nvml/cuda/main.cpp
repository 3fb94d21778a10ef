#if __has_include(<nvml.h>)
#include <nvml.h>
#endif

#define NVML_CHECK(call) \
  if ((call) != NVML_SUCCESS) return 0

static unsigned nvmlWatts(nvmlDevice_t gpu) {
  unsigned milliwatts;
  NVML_CHECK(nvmlDeviceGetPowerUsage(gpu, &milliwatts));
  return milliwatts / 1000;
}

unsigned inspect(nvmlDevice_t gpu) {
  unsigned long long reasons;
  NVML_CHECK(nvmlDeviceGetCurrentClocksThrottleReasons(gpu, &reasons));
  NVML_CHECK(nvmlDeviceSetPersistenceMode(gpu, NVML_FEATURE_ENABLED));
  return nvmlWatts(gpu);
}
