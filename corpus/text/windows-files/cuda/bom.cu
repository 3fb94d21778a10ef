// Café

#define WAIT() \
  cudaDeviceSynchronize()
int wait() { return WAIT(); }