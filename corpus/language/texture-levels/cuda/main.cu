__global__ void sample(cudaTextureObject_t line, cudaTextureObject_t image, float level, float4* out) {
  out[0].x = tex1DLayeredLod<float>(line, 0.5f, 1, level);
  tex2DLayeredLod(out + 1, image, 0.5f, 0.5f, 1, level);
}

void volume(cudaArray_t* array, cudaChannelFormatDesc format, cudaTextureDesc* sampling) {
  cudaMalloc3DArray(array, &format, make_cudaExtent(32, 32, 32));
  sampling->filterMode = cudaFilterModeLinear;
}

void picture(cudaArray_t* array, cudaChannelFormatDesc format, cudaTextureDesc* sampling) {
  cudaMallocArray(array, &format, 32, 32);
  sampling->filterMode = cudaFilterModeLinear;
}
