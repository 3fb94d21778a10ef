"""A few declarations that stand in for CUDA's headers, so that these tests are quick and need no toolkit."""

HEADERS = {
    "include/driver_types.h": "",
    "include/device_launch_parameters.h": "",
    "include/cuda_runtime.h": """#pragma once
#define __global__
#define __device__
int max(int, int);
float max(float, float);
int __dp4a(int, int, int);
""",
    "include/cuda.h": """#pragma once
typedef unsigned long long CUdeviceptr_v2;
typedef CUdeviceptr_v2 CUdeviceptr;
int cuMemsetD8(CUdeviceptr, unsigned char, unsigned long);
""",
}
