#ifndef SOLVER_H
#define SOLVER_H
#include <driver_types.h>

typedef struct {
    int rows;
    int *starts, *columns;
    double* values;
} csr_matrix;

#ifdef __cplusplus
extern "C" {
#endif
enum cudaError spmv(csr_matrix A, const double* x, double* y);
double dot(int n, const double* x, const double* y);
void axpby(int n, double a, const double* x, double b, double* y);
#ifdef __cplusplus
}
#endif
#endif
