// Prints the host maths on edge and ordinary inputs. nvcc supplies the functions; under HIP, the support headers do.
#include <cstdio>
#ifdef __HIPCC__
#include "host_math.h"
#include "min_max.h"
#endif

#define SHOW(call) printf("%s %.17g %zu %.17g\n", #call, x, sizeof(call), static_cast<double>(call))
#define BOTH(name) SHOW(name(x)), SHOW(name(narrow)), SHOW(name##f(narrow))

int main() {
  const double inputs[] = {0, 1e-30, 1e-9, 0.1, 0.25, 0.5, 0.75, 0.999, 1, 1.5, 1.9, 2, 7.3, 30, 1e9, INFINITY, NAN};
  for (double size : inputs) {
    for (double x : {size, -size}) {
      const float narrow = static_cast<float>(x);
      BOTH(rsqrt), BOTH(rcbrt), BOTH(sinpi), BOTH(cospi), BOTH(erfinv), BOTH(erfcinv), BOTH(erfcx);
      BOTH(normcdf), BOTH(normcdfinv);
      SHOW(min(narrow, 0.5f)), SHOW(max(0.5f, x)), SHOW(min(x, 0.5));
    }
  }
  const double x = 0;
  SHOW(min(-1, 2u)), SHOW(max(2u, -1)), SHOW(min(-1l, 2ul)), SHOW(max(-1ll, 2ull)), SHOW(min(-5000000000, 1l));
  SHOW(umin(-1, 2)), SHOW(llmax(-1, 5000000000)), SHOW(ullmin(-1, 5000000000));
}
