#include "arena.h"

struct Buffer {
    CUdeviceptr data;
    unsigned count;
};

__global__ void weigh(Buffer values, const unsigned short* weights) {
    unsigned* data = reinterpret_cast<unsigned*>(values.data);
    if (threadIdx.x < values.count) data[threadIdx.x] = data[threadIdx.x] * weights[threadIdx.x] + threadIdx.x;
}

static const char* describe(CUresult result) {
    switch (result) {
    case CUDA_SUCCESS: return "done";
    case CUDA_ERROR_NOT_READY: return "busy";
    case CUDA_ERROR_OUT_OF_MEMORY: return "out of memory";
    case CUDA_ERROR_INVALID_VALUE: return "bad value";
    case CUDA_ERROR_LAUNCH_FAILED:
    case CUDA_ERROR_ILLEGAL_ADDRESS: return "crashed";
    default: return "other";
    }
}

int main() {
    CUdevice device;
    CUcontext context;
    int major, unified, version;
    CU_CHECK(cuInit(0));
    CU_CHECK(cuDeviceGet(&device, 0));
    CU_CHECK(cuDriverGetVersion(&version));
    CU_CHECK(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
    CU_CHECK(cuDeviceGetAttribute(&unified, CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING, device));
    printf("supported: %d\n", major >= 5 && unified && version / 1000 >= 11);
    CU_CHECK(cuDevicePrimaryCtxRetain(&context, device));
    {
        ContextScope scope(context);
        Arena arena(1 << 16);
        CUstream stream;
        CUevent done;
        CU_CHECK(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
        CU_CHECK(cuEventCreate(&done, CU_EVENT_DISABLE_TIMING));
        Buffer values = {arena.take(40), 10};
        const device_ptr weights = arena.take(20);
        const unsigned patch[2] = {100, 200};
        CU_CHECK(cuMemsetD32Async(values.data, 7, values.count, stream));
        CU_CHECK(cuMemsetD16(weights, 3, values.count));
        CU_CHECK(cuMemcpyHtoD(values.data + 4 * sizeof(unsigned), patch, sizeof patch));
        weigh<<<1, 32, 0, stream>>>(values, (const unsigned short*)weights);
        unsigned* host;
        CU_CHECK(cuMemAllocHost((void**)&host, 40));
        CU_CHECK(cuMemcpyDtoHAsync(host, values.data, 40, stream));
        CU_CHECK(cuEventRecord(done, stream));
        CU_CHECK(cuCtxSynchronize());
        printf("%s, %zu bytes:", describe(cuEventQuery(done)), arena.used());
        for (unsigned i = 0; i < values.count; i++) printf(" %u", host[i]);
        CUmemorytype type;
        CUdeviceptr base, huge;
        size_t size;
        CU_CHECK(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, weights));
        CU_CHECK(cuMemGetAddressRange(&base, &size, weights));
        printf("\non the device: %d, at %llu of %zu\n", type == CU_MEMORYTYPE_DEVICE, weights - base, size);
        printf("a petabyte: %s\n", describe(cuMemAlloc(&huge, 1ull << 50)));
        CU_CHECK(cuMemFreeHost(host));
        CU_CHECK(cuStreamDestroy(stream));
    }
    CU_CHECK(cuDevicePrimaryCtxRelease(device));
}
