// The attributes of launches, streams and kernel nodes. Most only tune NVIDIA's caches and scheduler, so they are
// kept to be read back and do nothing. It serves C as well as C++.
#ifndef HIPIFY_LAUNCH_ATTRIBUTES_H
#define HIPIFY_LAUNCH_ATTRIBUTES_H
#include "handle_records.h"
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime_api.h>

typedef enum hipifyLaunchAttributeID {
  hipifyLaunchAttributeIgnore = 0,
  hipifyLaunchAttributeAccessPolicyWindow = 1,
  hipifyLaunchAttributeCooperative = 2,
  hipifyLaunchAttributeSynchronizationPolicy = 3,
  hipifyLaunchAttributeProgrammaticStreamSerialization = 6,
  hipifyLaunchAttributeProgrammaticEvent = 7,
  hipifyLaunchAttributePriority = 8,
  hipifyLaunchAttributeMemSyncDomainMap = 9,
  hipifyLaunchAttributeMemSyncDomain = 10,
  hipifyLaunchAttributeLaunchCompletionEvent = 12,
  hipifyLaunchAttributePreferredSharedMemoryCarveout = 14,
  hipifyLaunchAttributeNvlinkUtilCentricScheduling = 16
} hipifyLaunchAttributeID;

// CUDA has other names for the same things, for streams and for nodes.
#define hipifyStreamAttrID hipifyLaunchAttributeID
#define hipifyStreamAttrValue hipifyLaunchAttributeValue
#define hipifyStreamAttributeAccessPolicyWindow hipifyLaunchAttributeAccessPolicyWindow
#define hipifyStreamAttributeSynchronizationPolicy hipifyLaunchAttributeSynchronizationPolicy
#define hipifyStreamAttributePriority hipifyLaunchAttributePriority
#define hipifyStreamAttributeMemSyncDomainMap hipifyLaunchAttributeMemSyncDomainMap
#define hipifyStreamAttributeMemSyncDomain hipifyLaunchAttributeMemSyncDomain
#define hipifyKernelNodeAttrID hipifyLaunchAttributeID
#define hipifyKernelNodeAttrValue hipifyLaunchAttributeValue
#define hipifyKernelNodeAttributeAccessPolicyWindow hipifyLaunchAttributeAccessPolicyWindow
#define hipifyKernelNodeAttributeCooperative hipifyLaunchAttributeCooperative
#define hipifyKernelNodeAttributePriority hipifyLaunchAttributePriority

typedef enum hipifySynchronizationPolicy {
  hipifySyncPolicyAuto = 1,
  hipifySyncPolicySpin,
  hipifySyncPolicyYield,
  hipifySyncPolicyBlockingSync
} hipifySynchronizationPolicy;

typedef enum hipifyLaunchMemSyncDomain {
  hipifyLaunchMemSyncDomainDefault,
  hipifyLaunchMemSyncDomainRemote
} hipifyLaunchMemSyncDomain;

typedef struct hipifyLaunchMemSyncDomainMap {
  unsigned char default_, remote;
} hipifyLaunchMemSyncDomainMap;

typedef struct hipifyAccessPolicyWindow {
  void* base_ptr;
  size_t num_bytes;
  float hitRatio;
  hipAccessProperty hitProp, missProp;
} hipifyAccessPolicyWindow;

typedef union hipifyLaunchAttributeValue {
  char pad[64];
  hipifyAccessPolicyWindow accessPolicyWindow;
  int cooperative, programmaticStreamSerializationAllowed, priority;
  hipifySynchronizationPolicy syncPolicy;
  struct {
    hipEvent_t event;
    int flags, triggerAtBlockStart;
  } programmaticEvent;
  struct {
    hipEvent_t event;
    int flags;
  } launchCompletionEvent;
  hipifyLaunchMemSyncDomainMap memSyncDomainMap;
  hipifyLaunchMemSyncDomain memSyncDomain;
  unsigned sharedMemCarveout, nvlinkUtilCentricScheduling;
} hipifyLaunchAttributeValue;

typedef struct hipifyLaunchAttribute {
  hipifyLaunchAttributeID id;
  char pad[8 - sizeof(hipifyLaunchAttributeID)];
  union {
    hipifyLaunchAttributeValue val, value;  // The runtime's name and the driver's.
  };
} hipifyLaunchAttribute;

// The null stream is a handle too, and keeps one record for all devices.
static inline hipError_t hipifyKeepAttribute(const void* handle, hipifyLaunchAttributeID id,
                                             const hipifyLaunchAttributeValue* value) {
  hipifyLaunchAttributeValue* const kept = (hipifyLaunchAttributeValue*)hipifyRecordOf(handle, id, sizeof *kept);
  if (!value || !kept) return value ? hipErrorOutOfMemory : hipErrorInvalidValue;
  *kept = *value;
  return hipSuccess;
}

static inline hipError_t hipifyKeptAttribute(const void* handle, hipifyLaunchAttributeID id,
                                             hipifyLaunchAttributeValue* value) {
  const hipifyLaunchAttributeValue* const kept = (hipifyLaunchAttributeValue*)hipifyRecordOf(handle, id, sizeof *kept);
  if (!value || !kept) return value ? hipErrorOutOfMemory : hipErrorInvalidValue;
  *value = *kept;
  if (id == hipifyLaunchAttributeSynchronizationPolicy && !value->priority) value->syncPolicy = hipifySyncPolicyAuto;
  return hipSuccess;
}

static inline hipError_t hipifyStreamSetAttribute(hipStream_t stream, hipifyLaunchAttributeID id,
                                                  const hipifyLaunchAttributeValue* value) {
  return hipifyKeepAttribute(stream, id, value);
}

// A stream keeps the priority that it was made with.
static inline hipError_t hipifyStreamGetAttribute(hipStream_t stream, hipifyLaunchAttributeID id,
                                                  hipifyLaunchAttributeValue* value) {
  if (id == hipifyLaunchAttributePriority && value) return hipStreamGetPriority(stream, &value->priority);
  return hipifyKeptAttribute(stream, id, value);
}

static inline hipError_t hipifyStreamCopyAttributes(hipStream_t to, hipStream_t from) {
  const hipifyLaunchAttributeID ids[] = {hipifyLaunchAttributeAccessPolicyWindow, hipifyLaunchAttributeMemSyncDomain,
                                         hipifyLaunchAttributeSynchronizationPolicy, hipifyLaunchAttributeMemSyncDomainMap};
  hipifyLaunchAttributeValue value;
  hipError_t status = hipSuccess;
  size_t i;
  for (i = 0; i < sizeof ids / sizeof *ids && status == hipSuccess; ++i)
    if ((status = hipifyKeptAttribute(from, ids[i], &value)) == hipSuccess) status = hipifyKeepAttribute(to, ids[i], &value);
  return status;
}

// These two are an int at the start of both unions, and have the same number in HIP.
static inline int hipifyIsHipsNodeAttribute(hipifyLaunchAttributeID id) {
  return id == hipifyLaunchAttributeCooperative || id == hipifyLaunchAttributePriority;
}

static inline hipError_t hipifyGraphKernelNodeSetAttribute(hipGraphNode_t node, hipifyLaunchAttributeID id,
                                                           const hipifyLaunchAttributeValue* value) {
  if (!hipifyIsHipsNodeAttribute(id)) return hipifyKeepAttribute(node, id, value);
  return hipGraphKernelNodeSetAttribute(node, (hipKernelNodeAttrID)id, (const hipKernelNodeAttrValue*)value);
}

static inline hipError_t hipifyGraphKernelNodeGetAttribute(hipGraphNode_t node, hipifyLaunchAttributeID id,
                                                           hipifyLaunchAttributeValue* value) {
  if (!hipifyIsHipsNodeAttribute(id)) return hipifyKeptAttribute(node, id, value);
  return hipGraphKernelNodeGetAttribute(node, (hipKernelNodeAttrID)id, (hipKernelNodeAttrValue*)value);
}

#endif
#endif
