#ifndef SOLVER_H
#define SOLVER_H
#include <hip/hip_runtime_api.h>

typedef struct {
    int rows;
    int *starts, *columns;
    double* values;
} csr_matrix;

#ifdef __cplusplus
extern "C" {
#endif
enum hipError_t spmv(csr_matrix A, const double* x, double* y);
double dot(int n, const double* x, const double* y);
void axpby(int n, double a, const double* x, double b, double* y);
#ifdef __cplusplus
}
#endif
#endif
