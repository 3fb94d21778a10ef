#pragma once
#include "hipify_support/driver_pointers.h"
#include <hip/hip_runtime.h>
#include <cstdio>
#include <cstdlib>

#define CU_CHECK(call)                          \
    do {                                        \
        hipError_t result_ = (call);              \
        if (result_ != hipSuccess) {          \
            const char* text;                   \
            hipDrvGetErrorString(result_, &text);   \
            printf("%s: %s\n", #call, text);    \
            abort();                            \
        }                                       \
    } while (0)

typedef hipDeviceptr_t device_ptr;

class Arena {
public:
    explicit Arena(size_t bytes) { CU_CHECK(hipMalloc(&base_, bytes)); }
    ~Arena() { if (base_ != 0) hipFree(base_); }
    device_ptr take(size_t bytes) {
        device_ptr at = hipify_either((hipify_address(base_) + used_ + 255) & ~hipify_address((device_ptr)255));
        used_ = hipify_address(at) - hipify_address(base_) + bytes;
        return at;
    }
    size_t used() const { return used_; }

private:
    device_ptr base_ = 0;
    size_t used_ = 0;
};

struct ContextScope {
    explicit ContextScope(hipCtx_t context) { CU_CHECK(hipCtxPushCurrent(context)); }
    ~ContextScope() { hipCtxPopCurrent(NULL); }
};
