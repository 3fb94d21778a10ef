#include "hipify_support/device_properties.h"
#include "hipify_support/driver_pointers.h"
#include "hipify_support/runtime_calls.h"
#include "hip/hip_runtime.h"
#include "arena.h"

struct Buffer {
    hipDeviceptr_t data;
    unsigned count;
};

__global__ void weigh(Buffer values, const unsigned short* weights) {
    unsigned* data = reinterpret_cast<unsigned*>(values.data);
    if (threadIdx.x < values.count) data[threadIdx.x] = data[threadIdx.x] * weights[threadIdx.x] + threadIdx.x;
}

static const char* describe(hipError_t result) {
    switch (result) {
    case hipSuccess: return "done";
    case hipErrorNotReady: return "busy";
    case hipErrorOutOfMemory: return "out of memory";
    case hipErrorInvalidValue: return "bad value";
    case hipErrorLaunchFailure:
    case hipErrorIllegalAddress: return "crashed";
    default: return "other";
    }
}

int main() {
    hipDevice_t device;
    hipCtx_t context;
    int major, unified, version;
    CU_CHECK(hipInit(0));
    CU_CHECK(hipDeviceGet(&device, 0));
    CU_CHECK(hipifyDriverGetVersion(&version));
    CU_CHECK(hipifyDeviceGetAttribute(&major, hipDeviceAttributeComputeCapabilityMajor, device));
    CU_CHECK(hipifyDeviceGetAttribute(&unified, hipDeviceAttributeUnifiedAddressing, device));
    printf("supported: %d\n", major >= 5 && unified && version / 1000 >= 11);
    CU_CHECK(hipDevicePrimaryCtxRetain(&context, device));
    {
        ContextScope scope(context);
        Arena arena(1 << 16);
        hipStream_t stream;
        hipEvent_t done;
        CU_CHECK(hipStreamCreateWithFlags(&stream, hipStreamDefault));
        CU_CHECK(hipEventCreateWithFlags(&done, hipEventDisableTiming));
        Buffer values = {arena.take(40), 10};
        const device_ptr weights = arena.take(20);
        const unsigned patch[2] = {100, 200};
        CU_CHECK(hipMemsetD32Async(values.data, 7, values.count, stream));
        CU_CHECK(hipMemsetD16(weights, 3, values.count));
        CU_CHECK(hipify::hipMemcpyHtoD(hipify_either(hipify_address(values.data) + 4 * sizeof(unsigned)), patch, sizeof patch));
        weigh<<<1, 32, 0, stream>>>(values, (const unsigned short*)weights);
        unsigned* host;
        CU_CHECK(hipMemAllocHost((void**)&host, 40));
        CU_CHECK(hipMemcpyDtoHAsync(host, values.data, 40, stream));
        CU_CHECK(hipEventRecord(done, stream));
        CU_CHECK(hipDeviceSynchronize());
        printf("%s, %zu bytes:", describe(hipEventQuery(done)), arena.used());
        for (unsigned i = 0; i < values.count; i++) printf(" %u", host[i]);
        hipMemoryType type;
        hipDeviceptr_t base, huge;
        size_t size;
        CU_CHECK(hipPointerGetAttribute(&type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, weights));
        CU_CHECK(hipMemGetAddressRange(&base, &size, weights));
        printf("\non the device: %d, at %llu of %zu\n", type == hipMemoryTypeDevice, hipify_address(weights) - hipify_address(base), size);
        printf("a petabyte: %s\n", describe(hipMalloc(&huge, 1ull << 50)));
        CU_CHECK(hipHostFree(host));
        CU_CHECK(hipStreamDestroy(stream));
    }
    CU_CHECK(hipDevicePrimaryCtxRelease(device));
}
