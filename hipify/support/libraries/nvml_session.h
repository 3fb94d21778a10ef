// NVML's start and end, over ROCm's SMI library. As NVML does with the driver, nvmlInit loads it and fails where it
// is missing, so a build needs neither its headers nor a link to it. It serves C as well as C++.
#ifndef HIPIFY_NVML_SESSION_H
#define HIPIFY_NVML_SESSION_H

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

#include "nvml_types.h"

// One for the whole program.
__attribute__((weak, visibility("default"))) void* hipify_smi_library;
__attribute__((weak, visibility("default"))) int hipify_smi_users;

static inline nvmlReturn_t hipifySmiResult(unsigned status) {
  switch (status) {  // The values of rsmi_status_t.
    case 0: return NVML_SUCCESS;
    case 1: case 7: return NVML_ERROR_INVALID_ARGUMENT;
    case 2: case 9: return NVML_ERROR_NOT_SUPPORTED;
    case 4: return NVML_ERROR_NO_PERMISSION;
    case 5: return NVML_ERROR_MEMORY;
    case 8: return NVML_ERROR_DRIVER_NOT_LOADED;
    case 10: return NVML_ERROR_NOT_FOUND;
    case 11: return NVML_ERROR_INSUFFICIENT_SIZE;
    case 14: return NVML_ERROR_NO_DATA;
    case 16: return NVML_ERROR_IN_USE;
    default: return NVML_ERROR_UNKNOWN;
  }
}

// Stores the library's function in the pointer at `function`.
static inline nvmlReturn_t hipifySmiFind(const char* name, void* function) {
  void* found;
  if (__atomic_load_n(&hipify_smi_users, __ATOMIC_ACQUIRE) <= 0) return NVML_ERROR_UNINITIALIZED;
  found = dlsym(hipify_smi_library, name);
  memcpy(function, &found, sizeof found);
  return found ? NVML_SUCCESS : NVML_ERROR_FUNCTION_NOT_FOUND;
}

// Defines hipify_rsmi_NAME, which calls the library's function and gives NVML's status.
#define HIPIFY_FROM_SMI(name, parameters, arguments)                                  \
  static inline nvmlReturn_t hipify_rsmi_##name parameters {                          \
    unsigned(*function) parameters;                                                   \
    const nvmlReturn_t status = hipifySmiFind("rsmi_" #name, &function);              \
    return status == NVML_SUCCESS ? hipifySmiResult(function arguments) : status;     \
  }
#define HIPIFY_SMI_QUERY(name, T) HIPIFY_FROM_SMI(name, (uint32_t index, T * value), (index, value))
#define HIPIFY_SMI_CHOSEN(name, T) HIPIFY_FROM_SMI(name, (uint32_t index, uint32_t which, T * value), (index, which, value))

// Returns from the caller if a call fails.
#define HIPIFY_NVML_TRY(call)                                  \
  do {                                                         \
    const nvmlReturn_t hipify_status = (call);                 \
    if (hipify_status != NVML_SUCCESS) return hipify_status;   \
  } while (0)

HIPIFY_FROM_SMI(init, (uint64_t flags), (flags))
HIPIFY_FROM_SMI(shut_down, (void), ())

// Both libraries count their users.
static inline nvmlReturn_t nvmlInit(void) {
  const char* const names[] = {"librocm_smi64.so", "librocm_smi64.so.7", "librocm_smi64.so.1",
                               "/opt/rocm/lib/librocm_smi64.so"};
  void* library = __atomic_load_n(&hipify_smi_library, __ATOMIC_ACQUIRE);
  nvmlReturn_t status;
  size_t i;
  for (i = 0; !library && i < sizeof names / sizeof *names; ++i) library = dlopen(names[i], RTLD_LAZY);
  if (!library) return NVML_ERROR_LIBRARY_NOT_FOUND;
  __atomic_store_n(&hipify_smi_library, library, __ATOMIC_RELEASE);
  __atomic_add_fetch(&hipify_smi_users, 1, __ATOMIC_ACQ_REL);
  if ((status = hipify_rsmi_init(0)) != NVML_SUCCESS) __atomic_sub_fetch(&hipify_smi_users, 1, __ATOMIC_ACQ_REL);
  return status;
}

static inline nvmlReturn_t nvmlInitWithFlags(unsigned flags) { return (void)flags, nvmlInit(); }

static inline nvmlReturn_t nvmlShutdown(void) {
  HIPIFY_NVML_TRY(hipify_rsmi_shut_down());
  __atomic_sub_fetch(&hipify_smi_users, 1, __ATOMIC_ACQ_REL);
  return NVML_SUCCESS;
}

static inline const char* nvmlErrorString(nvmlReturn_t status) {
  switch ((int)status) {
    case NVML_SUCCESS: return "Success";
    case NVML_ERROR_UNINITIALIZED: return "Uninitialized";
    case NVML_ERROR_INVALID_ARGUMENT: return "Invalid Argument";
    case NVML_ERROR_NOT_SUPPORTED: return "Not Supported";
    case NVML_ERROR_NO_PERMISSION: return "Insufficient Permissions";
    case NVML_ERROR_NOT_FOUND: return "Not Found";
    case NVML_ERROR_INSUFFICIENT_SIZE: return "Insufficient Size";
    case NVML_ERROR_DRIVER_NOT_LOADED: return "Driver Not Loaded";
    case NVML_ERROR_LIBRARY_NOT_FOUND: return "ROCm's SMI library, librocm_smi64.so, was not found";
    case NVML_ERROR_FUNCTION_NOT_FOUND: return "Function Not Found";
    case NVML_ERROR_IN_USE: return "In Use";
    case NVML_ERROR_MEMORY: return "Insufficient Memory";
    case NVML_ERROR_NO_DATA: return "No Data";
    default: return "Unknown Error";
  }
}

#define nvmlInit_v2 nvmlInit

#endif
