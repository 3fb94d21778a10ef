#include "hipify_support/nvtx_loader.h"
#include <roctracer/roctx.h>

void step() {
  roctx_range_id_t whole = roctxRangeStartA("step");
  roctxRangePushA("load");
  roctxMarkA("halfway");
  roctxRangePop();
  roctxRangeStop(whole);
}
