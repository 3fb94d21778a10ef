#include <cusparseLt.h>
#include <cutensor.h>
#include <cutlass/gemm/device/gemm.h>
#include <npp.h>
#include <nvjpeg.h>
#include <nvml.h>

cutensorHandle_t tensors;
cusparseLtHandle_t sparse;
