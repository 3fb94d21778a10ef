constexpr int THREADS = 256;

__global__ void wipe(char* cells) { cells[blockIdx.x * size_t{blockDim.x} + threadIdx.x] = 0; }

void wipe_all(char* cells) {
  const dim3 grid(1 << 24, 2);
  wipe<<<grid, dim3(THREADS)>>>(cells);
  wipe<<<dim3(1 << 23, 4), THREADS>>>(cells);
}
