#include "hipify_support/runtime_calls.h"
#include "hipify_support/textures.h"
#include "hip/hip_runtime.h"

__global__ void sample(hipTextureObject_t line, hipTextureObject_t image, float level, float4* out) {
  out[0].x = hipify::tex1DLayeredLod<float>(line, 0.5f, 1, level);
  hipify::tex2DLayeredLod(out + 1, image, 0.5f, 0.5f, 1, level);
}

void volume(hipArray_t* array, hipChannelFormatDesc format, hipTextureDesc* sampling) {
  hipify::hipMalloc3DArray(array, &format, make_hipExtent(32, 32, 32));
  sampling->filterMode = hipFilterModeLinear;
}

void picture(hipArray_t* array, hipChannelFormatDesc format, hipTextureDesc* sampling) {
  hipMallocArray(array, &format, 32, 32);
  sampling->filterMode = hipFilterModeLinear;
}
