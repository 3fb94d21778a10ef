#include <nvrtc.h>

void build(nvrtcProgram* programs, const char* from_file) {
  nvrtcCreateProgram(&programs[0], from_file, "user.cu", 0, nullptr, nullptr);
  nvrtcCreateProgram(&programs[1], "__global__ void k(int* x) { *x = __dp4a(*x, *x, 0); }", "k.cu", 0, 0, 0);
  const char* options[] = {"--std=c++17", "--gpu-architecture=compute_80"};
  nvrtcCompileProgram(programs[0], 2, options);
}
