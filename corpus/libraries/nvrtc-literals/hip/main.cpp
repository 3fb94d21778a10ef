#include <hip/hiprtc.h>
#include <cstdio>
#include <string>

const char* conjugate =
    "extern \"C\" __global__ void conjugate(hipComplex* z) {  // cuComplex stays in a comment\n"
    "  z[threadIdx.x] = hipConjf(z[threadIdx.x]);\n"
    "}\n";

const std::string fetch = R"cuda(
__global__ void fetch(hipTextureObject_t image, float* out) { *out = tex1Dfetch<float>(image, 0); }
)cuda";

hiprtcResult build(hiprtcProgram* programs, char** options) {
  std::puts("building cuConjf with cudaTextureObject_t");
  hiprtcCreateProgram(&programs[0], conjugate, "conjugate.cu", 0, nullptr, nullptr);
  hiprtcCreateProgram(&programs[1], fetch.c_str(), "fetch.cu", 0, NULL, NULL);
  return hiprtcCompileProgram(programs[0], 1, (const char**)(options));
}
