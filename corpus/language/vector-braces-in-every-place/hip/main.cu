#include "hipify_support/vectors.h"
#include "hip/hip_runtime.h"
#include <array>
#include <cassert>
#include <type_traits>
#include <vector>
#include "types.h"
using namespace app;

struct Derived : Base {
  int2 size{1, 0};
  Number phase;
  Derived();
  void reset() { colour = {1, 0, 0, 0}; }
};
Derived::Derived() : Base{{1, 0, 0, 0}}, phase{1, 0} {}

struct Built {
  float2 z;
  Built(int, float2 given) : z(given) {}
};

auto corner() -> Number { return {1, 0}; }
template <class... Values> float4 gather(Values... values) { return float4{hipify::braced<float4>(values...)}; }

int main() {
  typedef float4 Local;
  Local local{1.f, 0, 0, 0};
  Number number{1, 0};
  ComplexOf<double>::type trait{1.0, 0};
  decltype(local) same{2.f, 0, 0, 0};
  VECTOR(int, 2) pasted{1, 0};
  assert(local.y == 0 && number.y == 0 && trait.y == 0 && same.y == 0 && pasted.y == 0);

  auto copy = local;
  float4* pointer = new float4{1, 0, 0, 0};
  assert(pointer->y == 0);
  copy = {3, 0, 0, 0};
  *pointer = {1, 2, 0, 0};
  assert(copy.y == 0 && pointer->z == 0 && corner().y == 0 && second({1, 0, 0, 0}) == 0);
  delete pointer;

  Derived derived;
  assert(derived.colour.y == 0 && derived.size.y == 0 && derived.phase.y == 0);
  derived.reset();
  Ray nested = {1, {{1, 0, 0}, {2, 0, 0}}, {{3, 0, 0, 0}}}, flat = {1, {{1, 2, 3}, {4, 5, 6}}, {{7, 0, 0, 0}}};
  assert(nested.ends[1].y == 0 && nested.base.colour.y == 0 && flat.ends[1].z == 6 && flat.base.colour.y == 0);
  assert(Built(1, {1, 0}).z.y == 0 && (Built{1, {1, 0}}).z.y == 0);

  std::array<int2, 2> array = {{{1, 0}, {2, 0}}};
  std::vector<float3> list = {{1, 0, 0}, {2, 3, 0}};
  list.push_back({4, 0, 0});
  assert(array[1].y == 0 && list[0].y == 0 && list[2].y == 0);

  float4 one = hipify::braced<float4>(ONE), pair{hipify::braced<float4>(PAIR)};
  assert(one.x == 1 && one.y == 0 && pair.y == 2 && pair.z == 0 && gather(1.f, 2.f).z == 0);
  assert(unit<float2>().y == 0 && unit<float>() == 1 && zero<int3>().z == 0 && zero<char>() == 0);

  struct Counter { int& count; };
  int count = 1;
  std::decay_t<decltype(*pointer)> decayed{1, 0, 0, 0};
  std::conditional_t<sizeof(int) == 4, float2, int> chosen{hipify::braced<std::conditional_t<sizeof(int) == 4, float2, int>>(1)};
  assert(made_from<int2>(count).y == 0 && made_from<float4>(pair).y == 2 && decayed.y == 0 && chosen.y == 0);
  assert(&made_from<Counter>(count).count == &count && zero<int*>() == nullptr);
}
