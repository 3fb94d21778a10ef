#include "solvers.h"

int solve(int n, const float* values, const int* rows, const int* columns, const float* b, float* x) {
  cusparseMatDescr_t layout;
  cusparseCreateMatDescr(&layout);
  int singular;
  cusolverSpScsrlsvchol(solver, n, n, layout, values, rows, columns, b, 1e-6f, 0, x, &singular);
  return singular;
}
