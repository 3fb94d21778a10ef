#include <miopen/miopen.h>

void convolve(miopenHandle_t dnn, miopenTensorDescriptor_t shape, miopenTensorDescriptor_t filter,
              miopenConvolutionDescriptor_t convolution, const float* one, float* x) {
  miopenSet4dTensorDescriptor(shape, miopenTensorNCHW, miopenFloat, 1, 1, 8, 8);
  miopenInitConvolutionDescriptor(convolution, 0, 0, 1, 1, 1, 1, CUDNN_CONVOLUTION, miopenFloat);
  miopenConvolutionForward(dnn, one, shape, x, filter, x, convolution, miopenConvolutionFwdAlgoGEMM, nullptr, 0, one,
                          shape, x);
  cudnnAddTensor(dnn, one, shape, x, one, shape, x);
}
