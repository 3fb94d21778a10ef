#include <hipsparselt/hipsparselt.h>
#include <hiptensor/hiptensor.h>
#include <cutlass/gemm/device/gemm.h>
#include <npp.h>
#include <nvjpeg.h>
#include "hipify_support/nvml_queries.h"

hiptensorHandle_t tensors;
hipsparseLtHandle_t sparse;
