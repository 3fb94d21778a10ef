#pragma once
#ifdef USE_ROCM
#define LANES warpSize
#else
#define LANES 32
#endif
