#include <miopen/miopen.h>

const char* clear(hipStream_t stream, float* image, int side) {
  miopenHandle_t dnn;
  miopenTensorDescriptor_t shape;
  miopenCreate(&dnn);
  miopenSetStream(dnn, stream);
  miopenCreateTensorDescriptor(&shape);
  miopenSet4dTensorDescriptorEx(shape, miopenFloat, 1, 1, side, side, side * side, side * side, side, 1);
  const float zero = 0;
  return miopenGetErrorString(miopenSetTensor(dnn, shape, image, &zero));
}
