#include <cudnn.h>

const char* clear(cudaStream_t stream, float* image, int side) {
  cudnnHandle_t dnn;
  cudnnTensorDescriptor_t shape;
  cudnnCreate(&dnn);
  cudnnSetStream(dnn, stream);
  cudnnCreateTensorDescriptor(&shape);
  cudnnSetTensor4dDescriptorEx(shape, CUDNN_DATA_FLOAT, 1, 1, side, side, side * side, side * side, side, 1);
  const float zero = 0;
  return cudnnGetErrorString(cudnnSetTensor(dnn, shape, image, &zero));
}
