#include "pool.h"

hipError_t Pool::cudaFree(void* block) { return ::hipFree(block); }

hipError_t Pool::release(void* block) {
  ++cudaError;
  return cudaFree(block);
}

bool finish(Pool* pool, void* block, Step step) {
  if (step == Step::cudaMemset) hipMemset(block, 0, 4);
  pool->cudaFree(block);
  return hipFree(nullptr) == tracked::cudaDeviceReset();
}
