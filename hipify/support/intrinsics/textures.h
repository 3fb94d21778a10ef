// HIP's fetches of these names drop the mipmap level, although the device library can sample it.
#ifndef HIPIFY_TEXTURES_H
#define HIPIFY_TEXTURES_H
#ifdef __HIPCC__

#include <hip/hip_runtime.h>

extern "C++" {
namespace hipify {

// HIP's macro declares `i` and `s`, the image and the sampler of `textureObject`.
template <class T>
__device__ __hip_img_chk__ T tex1DLayeredLod(hipTextureObject_t textureObject, float x, int layer, float level) {
  TEXTURE_OBJECT_PARAMETERS_INIT;
  auto texel = __ockl_image_sample_lod_1Da(i, s, float2::Native_vec_{x, float(layer)}, level);
  return __hipMapFrom<T>(texel);
}

template <class T>
__device__ __hip_img_chk__ T tex2DLayeredLod(hipTextureObject_t textureObject, float x, float y, int layer, float level) {
  TEXTURE_OBJECT_PARAMETERS_INIT;
  auto texel = __ockl_image_sample_lod_2Da(i, s, float4::Native_vec_{x, y, float(layer), 0}, level);
  return __hipMapFrom<T>(texel);
}

template <class T>
__device__ __hip_img_chk__ void tex1DLayeredLod(T* texel, hipTextureObject_t texture, float x, int layer, float level) {
  *texel = hipify::tex1DLayeredLod<T>(texture, x, layer, level);
}

template <class T>
__device__ __hip_img_chk__ void tex2DLayeredLod(T* texel, hipTextureObject_t texture, float x, float y, int layer,
                                                float level) {
  *texel = hipify::tex2DLayeredLod<T>(texture, x, y, layer, level);
}

}  // namespace hipify
}

#endif
#endif
