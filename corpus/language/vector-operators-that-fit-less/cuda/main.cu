#include <cassert>
#define HD __host__ __device__ inline

template <class C> HD C product(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }

namespace generic {
template <class C> HD C operator*(C a, const C& b) { return product(a, b); }
template <class C> HD C& operator*=(C& a, C b) { return a = product(a, b); }
void check() {
  double2 i = {0, 1};
  assert((i * i).x == -1 && (i *= i).x == -1);
}
}  // namespace generic

namespace wrapped {
struct Complex {
  float2 z;
  HD Complex(const float2& parts) : z(parts) {}
};
HD float2 operator*(const Complex& a, const Complex& b) { return product(a.z, b.z); }
void check() {
  const float2 i = {0, 1};
  assert((i * i).x == -1 && (Complex(i) * i).x == -1);
}
}  // namespace wrapped

using Real = float;
using Number = float2;
HD Number operator+(Real real, const Number& z);
HD Number operator+(Real real, const Number& z) { return {real + z.x, z.y}; }
HD void operator-=(Number& z, Real real) { z.x -= real; }

__device__ void shift(Number* z, int3* steps) { *z = steps->x + *z; }

int main() {
  generic::check();
  wrapped::check();
  Number z = {0, 1};
  z -= 2.0;
  assert((1 + z).x == -1 && (1 + z).y == 1);
}
