__global__ void look_up(cudaTextureObject_t table, const int* keys, float* out) {
  out[threadIdx.x] = tex1Dfetch<float>(table, keys[threadIdx.x]);
}
