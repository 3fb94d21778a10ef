#include <cuda_gl_interop.h>

struct cudaGraphicsResource* vertices;

void* map(GLuint buffer) {
  cudaGraphicsResource** resource = &vertices;
  cudaGraphicsGLRegisterBuffer(resource, buffer, cudaGraphicsMapFlagsWriteDiscard);
  cudaGraphicsMapResources(1, resource, 0);
  void* data;
  size_t size;
  cudaGraphicsResourceGetMappedPointer(&data, &size, vertices);
  return data;
}
