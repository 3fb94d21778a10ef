#include <dlfcn.h>
#include <cstdio>

void* find_init() {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver) std::puts("cuInit is not available");
  return dlsym(driver, "cuInit");
}
