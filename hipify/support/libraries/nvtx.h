// NVTX's attributes, domains and names, over roctx. Ranges and marks keep their text; the rest is dropped.
#ifndef HIPIFY_NVTX_H
#define HIPIFY_NVTX_H
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <roctracer/roctx.h>
#include <stdlib.h>
#include <string.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_REGISTERED = 3 } nvtxMessageType_t;
typedef enum {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef struct hipify_nvtx_domain* nvtxDomainHandle_t;
typedef struct hipify_nvtx_text* nvtxStringHandle_t;

typedef union {
  const char* ascii;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_t;

static inline const char* hipifyNvtxText(const nvtxEventAttributes_t* event) {
  const char* text = event->messageType == NVTX_MESSAGE_TYPE_ASCII        ? event->message.ascii
                     : event->messageType == NVTX_MESSAGE_TYPE_REGISTERED ? (const char*)event->message.registered
                                                                          : "";
  return text ? text : "";
}

static inline void nvtxMarkEx(const nvtxEventAttributes_t* event) { roctxMarkA(hipifyNvtxText(event)); }
static inline int nvtxRangePushEx(const nvtxEventAttributes_t* event) { return roctxRangePushA(hipifyNvtxText(event)); }
static inline roctx_range_id_t nvtxRangeStartEx(const nvtxEventAttributes_t* event) {
  return roctxRangeStartA(hipifyNvtxText(event));
}

// All domains are one.
static inline nvtxDomainHandle_t nvtxDomainCreateA(const char* name) { return (nvtxDomainHandle_t)name; }
static inline void nvtxDomainDestroy(nvtxDomainHandle_t domain) { (void)domain; }
static inline int nvtxDomainRangePop(nvtxDomainHandle_t domain) { return (void)domain, roctxRangePop(); }
#define nvtxDomainMarkEx(domain, event) ((void)(domain), nvtxMarkEx(event))
#define nvtxDomainRangePushEx(domain, event) ((void)(domain), nvtxRangePushEx(event))
#define nvtxDomainRangeStartEx(domain, event) ((void)(domain), nvtxRangeStartEx(event))
#define nvtxDomainRangeEnd(domain, range) ((void)(domain), roctxRangeStop(range))

// As in NVTX, a registered string lasts as long as the process.
static inline nvtxStringHandle_t nvtxDomainRegisterStringA(nvtxDomainHandle_t domain, const char* text) {
  void* copy = malloc(strlen(text) + 1);
  (void)domain;
  return (nvtxStringHandle_t)(copy ? memcpy(copy, text, strlen(text) + 1) : copy);
}

#define nvtxInitialize(reserved) ((void)(reserved))
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA

#define HIPIFY_NVTX_NAME(thing, name) ((void)(thing), (void)(name))
#define nvtxDomainNameCategoryA(domain, category, name) ((void)(domain), HIPIFY_NVTX_NAME(category, name))
#define nvtxDomainNameCategory nvtxDomainNameCategoryA
#define nvtxNameCategory HIPIFY_NVTX_NAME
#define nvtxNameCategoryA HIPIFY_NVTX_NAME
#define nvtxNameOsThread HIPIFY_NVTX_NAME
#define nvtxNameOsThreadA HIPIFY_NVTX_NAME
#define nvtxNameCudaDevice HIPIFY_NVTX_NAME
#define nvtxNameCudaDeviceA HIPIFY_NVTX_NAME
#define nvtxNameCudaStream HIPIFY_NVTX_NAME
#define nvtxNameCudaStreamA HIPIFY_NVTX_NAME
#define nvtxNameCudaEvent HIPIFY_NVTX_NAME
#define nvtxNameCudaEventA HIPIFY_NVTX_NAME
#define nvtxNameCuDevice HIPIFY_NVTX_NAME
#define nvtxNameCuDeviceA HIPIFY_NVTX_NAME
#define nvtxNameCuContext HIPIFY_NVTX_NAME
#define nvtxNameCuContextA HIPIFY_NVTX_NAME
#define nvtxNameCuStream HIPIFY_NVTX_NAME
#define nvtxNameCuStreamA HIPIFY_NVTX_NAME
#define nvtxNameCuEvent HIPIFY_NVTX_NAME
#define nvtxNameCuEventA HIPIFY_NVTX_NAME

#endif
#endif
