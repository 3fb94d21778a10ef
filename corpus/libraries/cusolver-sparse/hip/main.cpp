#include <hipsparse/hipsparse.h>
#include "solvers.h"

int solve(int n, const float* values, const int* rows, const int* columns, const float* b, float* x) {
  hipsparseMatDescr_t layout;
  hipsparseCreateMatDescr(&layout);
  int singular;
  hipsolverSpScsrlsvchol(solver, n, n, layout, values, rows, columns, b, 1e-6f, 0, x, &singular);
  return singular;
}
