#pragma once
#include <cuComplex.h>

#define HD __host__ __device__ inline
#define VECTOR(type, rank) type##rank
#define ONE {1.f}
#define PAIR 1, 2

namespace app {
#ifdef WIDE
using Number = cuDoubleComplex;
#else
using Number = cuFloatComplex;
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
template <> struct ComplexOf<double> { typedef cuDoubleComplex type; };

template <class T> HD T unit() { return T{1}; }
template <class T> HD T zero() { T none = {0}; return none; }
template <class T, class Given> HD T made_from(Given& given) { return T{given}; }
