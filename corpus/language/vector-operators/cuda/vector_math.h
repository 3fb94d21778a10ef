#pragma once
#include <cuda_runtime.h>

typedef float2 Complex;

inline __host__ __device__ void operator+=(float3& a, float3 b) { a = make_float3(a.x + b.x, a.y + b.y, a.z + b.z); }
inline __host__ __device__ float operator*(const float3& a, const float3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline __host__ __device__ float3 operator-(const float3& a) { return make_float3(-a.x, -a.y, -a.z); }

inline __host__ __device__ auto operator*(Complex a, Complex b) noexcept -> Complex {
  return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

struct Body {
  float3 place;
  __host__ __device__ void operator+=(float3 step) { place += step; }
};
