#pragma once
#include <cuda.h>
#include <cstdio>
#include <cstdlib>

#define CU_CHECK(call)                          \
    do {                                        \
        CUresult result_ = (call);              \
        if (result_ != CUDA_SUCCESS) {          \
            const char* text;                   \
            cuGetErrorString(result_, &text);   \
            printf("%s: %s\n", #call, text);    \
            abort();                            \
        }                                       \
    } while (0)

typedef CUdeviceptr device_ptr;

class Arena {
public:
    explicit Arena(size_t bytes) { CU_CHECK(cuMemAlloc(&base_, bytes)); }
    ~Arena() { if (base_ != 0) cuMemFree(base_); }
    device_ptr take(size_t bytes) {
        device_ptr at = (base_ + used_ + 255) & ~(device_ptr)255;
        used_ = at - base_ + bytes;
        return at;
    }
    size_t used() const { return used_; }

private:
    device_ptr base_ = 0;
    size_t used_ = 0;
};

struct ContextScope {
    explicit ContextScope(CUcontext context) { CU_CHECK(cuCtxPushCurrent(context)); }
    ~ContextScope() { cuCtxPopCurrent(NULL); }
};
