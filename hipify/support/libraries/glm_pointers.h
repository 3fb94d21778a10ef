// Before version 1.0, GLM declares make_vec1 and its kin for both sides, and defines them for neither.
#ifndef HIPIFY_GLM_POINTERS_H
#define HIPIFY_GLM_POINTERS_H
#include "glm.h"
#ifdef __HIPCC__
#if __has_include(<glm/gtc/type_ptr.hpp>) && !defined(GLM_COMPILER_HIP)

#include <cstring>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/vec1.hpp>

#pragma clang force_cuda_host_device begin
#include <glm/gtc/type_ptr.hpp>
#pragma clang force_cuda_host_device end

#endif
#endif
#endif
