#include "hipify_support/standard.h"
#include "hip/hip_runtime.h"
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/system/hip/error.h>
#include <thrust/system/hip/execution_policy.h>
#include <thrust/system_error.h>
#include <thrust/transform_reduce.h>
#include "hipify_support/std_functional.h"
#include <iostream>

struct drift {
    float dt;
    template <typename Tuple>
    __host__ __device__ void operator()(Tuple t) const {
        float4 p = thrust::get<0>(t);
        const float2 v = thrust::get<1>(t);
        p.x += v.x * dt;
        p.y += v.y * dt;
        thrust::get<0>(t) = p;
    }
};

struct moment {
    __host__ __device__ thrust::complex<float> operator()(const float4& p) const {
        return thrust::conj(thrust::complex<float>(p.x, p.y)) * p.w;
    }
};

static void throw_on_error(hipError_t code) {
    if (code != hipSuccess) throw thrust::system_error(code, thrust::hip_category(), "particles");
}

int main() {
    using namespace thrust::placeholders;
    const int n = 200;
    hipStream_t stream;
    throw_on_error(hipStreamCreate(&stream));
    auto policy = thrust::hip::par.on(stream);
    thrust::device_vector<float4> position(n);
    thrust::device_vector<float2> velocity(n, make_float2(2, -4));
    thrust::device_vector<int> cell(n);
    float4* raw = thrust::raw_pointer_cast(position.data());
    thrust::for_each_n(policy, thrust::make_counting_iterator(0), n, [raw] __device__(int i) { raw[i] = make_float4(i % 13, i % 7, 0, 1 + i % 2); });
    auto both = thrust::make_zip_iterator(thrust::make_tuple(position.begin(), velocity.begin()));
    thrust::for_each(policy, both, both + n, drift{0.25f});
    thrust::transform(policy, position.begin(), position.end(), cell.begin(), [] __host__ __device__(float4 p) { return int(floorf(p.x) + 16 * floorf(p.y)); });
    thrust::transform(thrust::device, cell.begin(), cell.end(), cell.begin(), _1 + 16);
    auto total = thrust::transform_reduce(policy, position.begin(), position.end(), moment(), thrust::complex<float>(), hipify::standard::plus<thrust::complex<float>>());
    throw_on_error(hipStreamSynchronize(stream));
    thrust::host_vector<int> cells = cell;
    std::cout << "moment " << total << "\ncells " << cells[0] << ' ' << cells[57] << ' ' << cell.back() << std::endl;
}
