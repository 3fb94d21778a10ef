#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <typename To, typename From>
__global__ void convert(To* out, const From* in, int fill) {
  *out = static_cast<To>(*in);
  out[1] = (To)in[1];
  out[2] = To(fill);
}

template __global__ void convert(half*, const __nv_bfloat16*, int);
template __global__ void convert(__nv_bfloat16*, const half*, int);
template __global__ void convert(__nv_bfloat16*, const long long*, int);
template __global__ void convert(float*, const half*, int);
