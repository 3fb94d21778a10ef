#include "hipify_support/gl_interop.h"

struct _hipGraphicsResource* vertices;

void* map(GLuint buffer) {
  hipGraphicsResource** resource = &vertices;
  hipGraphicsGLRegisterBuffer(resource, buffer, hipGraphicsRegisterFlagsWriteDiscard);
  hipGraphicsMapResources(1, resource, 0);
  void* data;
  size_t size;
  hipGraphicsResourceGetMappedPointer(&data, &size, vertices);
  return data;
}
