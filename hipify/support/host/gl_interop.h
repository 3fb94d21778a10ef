// HIP's header for OpenGL, with what CUDA's includes and HIP's does not.
#ifndef HIPIFY_GL_INTEROP_H
#define HIPIFY_GL_INTEROP_H

#include <hip/hip_runtime_api.h>
#if __has_include(<GL/gl.h>) && !defined(_WIN32)
#include <GL/gl.h>
#endif
#include <hip/hip_gl_interop.h>

#endif
