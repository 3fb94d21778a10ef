#include <cudnn.h>

void convolve(cudnnHandle_t dnn, cudnnTensorDescriptor_t shape, cudnnFilterDescriptor_t filter,
              cudnnConvolutionDescriptor_t convolution, const float* one, float* x) {
  cudnnSetTensor4dDescriptor(shape, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 1, 8, 8);
  cudnnSetConvolution2dDescriptor(convolution, 0, 0, 1, 1, 1, 1, CUDNN_CONVOLUTION, CUDNN_DATA_FLOAT);
  cudnnConvolutionForward(dnn, one, shape, x, filter, x, convolution, CUDNN_CONVOLUTION_FWD_ALGO_GEMM, nullptr, 0, one,
                          shape, x);
  cudnnAddTensor(dnn, one, shape, x, one, shape, x);
}
