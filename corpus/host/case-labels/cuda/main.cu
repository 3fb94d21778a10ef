#include <cstdio>
#include <initializer_list>
#include <cuda.h>

const char* kind(int status) {
  switch (status) {
    case cudaErrorMemoryAllocation:
      return "memory";
    case cudaErrorInvalidValue:
    case cudaErrorMpsServerNotReady:
      return "usage";
    case cudaErrorStubLibrary:
      return "driver";
    default:
      switch (status) {
        case cudaErrorInvalidValue:
          return "nested";
      }
      return "other";
  }
}

int main() {
  for (int status : {cudaErrorMemoryAllocation, cudaErrorInvalidValue, cudaErrorNotReady, cudaSuccess}) puts(kind(status));
}
