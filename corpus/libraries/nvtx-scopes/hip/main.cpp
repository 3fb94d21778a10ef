#include "hipify_support/nvtx_scopes.h"

void step() {
  NVTX3_FUNC_RANGE();
  nvtx3::scoped_range load{"load", nvtx3::rgb{0, 255, 0}};
  nvtx3::mark("halfway");
}
