#include <nvrtc.h>
#include <cstdio>
#include <string>

const char* conjugate =
    "extern \"C\" __global__ void conjugate(cuComplex* z) {  // cuComplex stays in a comment\n"
    "  z[threadIdx.x] = cuConjf(z[threadIdx.x]);\n"
    "}\n";

const std::string fetch = R"cuda(
__global__ void fetch(cudaTextureObject_t image, float* out) { *out = tex1Dfetch<float>(image, 0); }
)cuda";

nvrtcResult build(nvrtcProgram* programs, char** options) {
  std::puts("building cuConjf with cudaTextureObject_t");
  nvrtcCreateProgram(&programs[0], conjugate, "conjugate.cu", 0, nullptr, nullptr);
  nvrtcCreateProgram(&programs[1], fetch.c_str(), "fetch.cu", 0, NULL, NULL);
  return nvrtcCompileProgram(programs[0], 1, options);
}
