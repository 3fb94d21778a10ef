#include <hip/hiprtc.h>

void build(hiprtcProgram* programs, const char* from_file) {
  hiprtcCreateProgram(&programs[0], from_file, "user.cu", 0, nullptr, nullptr);
  hiprtcCreateProgram(&programs[1], "__global__ void k(int* x) { *x = __dp4a(*x, *x, 0); }", "k.cu", 0, 0, 0);
  const char* options[] = {"--std=c++17", "--gpu-architecture=compute_80"};
  hiprtcCompileProgram(programs[0], 2, options);
}
