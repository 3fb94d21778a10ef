#include <nvtx3/nvToolsExt.h>

void step() {
  nvtxRangeId_t whole = nvtxRangeStartA("step");
  nvtxRangePushA("load");
  nvtxMarkA("halfway");
  nvtxRangePop();
  nvtxRangeEnd(whole);
}
