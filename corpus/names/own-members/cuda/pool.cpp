#include "pool.h"

cudaError_t Pool::cudaFree(void* block) { return ::cudaFree(block); }

cudaError_t Pool::release(void* block) {
  ++cudaError;
  return cudaFree(block);
}

bool finish(Pool* pool, void* block, Step step) {
  if (step == Step::cudaMemset) cudaMemset(block, 0, 4);
  pool->cudaFree(block);
  return cudaFree(nullptr) == tracked::cudaDeviceReset();
}
