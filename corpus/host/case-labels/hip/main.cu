#include <cstdio>
#include <initializer_list>
#include <hip/hip_runtime.h>

const char* kind(int status) {
  switch (status) {
    case hipErrorOutOfMemory:
      return "memory";
    case hipErrorInvalidValue:

      return "usage";

      return "driver";
    default:
      switch (status) {
        case hipErrorInvalidValue:
          return "nested";
      }
      return "other";
  }
}

int main() {
  for (int status : {hipErrorOutOfMemory, hipErrorInvalidValue, hipErrorNotReady, hipSuccess}) puts(kind(status));
}
