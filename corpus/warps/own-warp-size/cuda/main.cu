struct Tiling {
  int warpSize;
  __host__ __device__ int warps(int threads) const { return threads / warpSize; }
  __host__ __device__ bool same(const Tiling& other) const { return this->warpSize == other.warpSize; }
};

int round_up(int threads, int warpSize) { return (threads + warpSize - 1) / warpSize * warpSize; }

__global__ void locate(int* out, Tiling tiling) {
  out[0] = threadIdx.x / warpSize + tiling.warpSize;
  {
    const int warpSize = 16;
    out[1] = threadIdx.x / warpSize;
  }
  out[2] = min(warpSize, out[0]);
}

Tiling tiling_for(const cudaDeviceProp& properties) {
  Tiling tiling;
  tiling.warpSize = properties.warpSize;
  return tiling;
}
