#include <string>

// The GPU build runs this through cudaMemcpy.
std::string barracuda() { return "cuda_runtime.h"; }
