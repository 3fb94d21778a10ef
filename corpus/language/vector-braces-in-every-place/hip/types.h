#pragma once
#include "hipify_support/lenient.h"
#include "hipify_support/vectors.h"
#include <hip/hip_complex.h>

#define HD __host__ __device__ inline
#define VECTOR(type, rank) type##rank
#define ONE {1.f}
#define PAIR 1, 2

namespace app {
#ifdef WIDE
using Number = hipDoubleComplex;
#else
using Number = hipFloatComplex;
#endif
struct Base {
  float4 colour;
};
struct Ray {
  int depth;
  float3 ends[2];
  Base base;
};
HD float second(float4 v) { return v.y; }
}  // namespace app

template <class Real> struct ComplexOf;
template <> struct ComplexOf<double> { typedef hipDoubleComplex type; };

template <class T> HD T unit() { return T{hipify::braced<T>(1)}; }
template <class T> HD T zero() { T none = {hipify::braced<T>(0)}; return none; }
template <class T, class Given> HD T made_from(Given& given) { return T{hipify::braced<T>(given)}; }
