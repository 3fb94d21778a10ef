find_package(CUDAToolkit REQUIRED)
message(FATAL_ERROR "this stands for a build that needs nvcc")
