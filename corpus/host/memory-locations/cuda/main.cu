#include <cstdio>

int main() {
  int* data;
  cudaMallocManaged(&data, 4096);
  *data = 9;
  cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
  cudaMemLocation host = {cudaMemLocationTypeHost, 0};
  cudaMemAdvise(data, 4096, cudaMemAdviseSetPreferredLocation, device);
  cudaMemPrefetchAsync(data, 4096, device, 0);
  cudaMemPrefetchAsync(data, 4096, host, 0, 0);
  cudaDeviceSynchronize();
  printf("%d\n", *data);
}
