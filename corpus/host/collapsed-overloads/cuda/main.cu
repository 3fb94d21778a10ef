#include <cstdio>
#include "driver_check.h"
#include "runtime_check.h"

template <class Status>
void print(Status status) { puts(describe(status)); }

int main() {
  CUresult started = cuInit(0);
  puts(describe(started));
  puts(describe(cuInit(0)));
  puts(describe(cudaGetLastError()));
  print(cudaGetLastError());
}
