#include "hipify_support/nvtx.h"
#include "hipify_support/nvtx_loader.h"
#include <roctracer/roctx.h>

void step(unsigned thread) {
  nvtxDomainHandle_t solver = nvtxDomainCreateA("solver");
  nvtxEventAttributes_t event = {0};
  event.version = NVTX_VERSION;
  event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  event.colorType = NVTX_COLOR_ARGB;
  event.color = 0xff00ff00;
  event.messageType = NVTX_MESSAGE_TYPE_ASCII;
  event.message.ascii = "step";
  nvtxNameOsThreadA(thread, "worker");
  nvtxDomainRangePushEx(solver, &event);
  nvtxMarkEx(&event);
  nvtxDomainRangePop(solver);
}
