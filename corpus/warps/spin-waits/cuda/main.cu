__device__ int lock;

__global__ void waits(volatile int* ready, int* plain, float* total) {
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  *total += 1;
  atomicExch(&lock, 0);
  while (*ready == 0) __threadfence();
  int seen;
  do {
    seen = atomicAdd(plain, 0);
  } while (seen < 4);
}

__global__ void does_not_wait(volatile int* parent, int* largest, int node) {
  int old = *largest, assumed;
  do {
    assumed = old;
    old = atomicCAS(largest, assumed, assumed > node ? assumed : node);
  } while (assumed != old);
  while (parent[node] != node) node = parent[node];
  while (parent[++node] < 0);
  const long long end = clock64() + 100;
  while (clock64() < end);
}

void on_the_host(volatile int* ready) {
  while (!*ready);
}
