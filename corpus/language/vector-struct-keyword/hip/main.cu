#include "hipify_support/vectors.h"
#include "hip/hip_runtime.h"

using ::float4;
struct Pixel;

__global__ void copy(float4* to, const float4* from, struct Pixel*) { *to = *from; }
