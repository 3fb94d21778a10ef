#include <hip/hip_runtime.h>
#include <initializer_list>
#include <stdio.h>
#include "solver.h"

int main() {
    const int n = 203;
    csr_matrix A = {n};
    double *x, *r, *p, *q;
    hipMallocManaged(&A.starts, (n + 1) * sizeof(int));
    hipMallocManaged(&A.columns, 5 * n * sizeof(int));
    hipMallocManaged(&A.values, 5 * n * sizeof(double), hipMemAttachGlobal);
    for (double** v : {&x, &r, &p, &q}) hipMallocManaged(v, n * sizeof(double));
    int filled = A.starts[0] = 0;
    for (int i = 0; i < n; A.starts[++i] = filled) {
        for (int j = i - 2; j <= i + 2; j++)
            if (j >= 0 && j < n) A.columns[filled] = j, A.values[filled++] = i == j ? 6 : -1;
        x[i] = 0;
        r[i] = p[i] = i % 5;
    }
    double residual = dot(n, r, r);
    for (int step = 0; step < 5; step++) {
        if (spmv(A, p, q) != hipSuccess) return 1;
        const double alpha = residual / dot(n, p, q), before = residual;
        axpby(n, alpha, p, 1, x);
        axpby(n, -alpha, q, 1, r);
        residual = dot(n, r, r);
        axpby(n, 1, r, residual / before, p);
        printf("step %d: %.5e\n", step, residual);
    }
    hipDeviceSynchronize();
    printf("x[100] = %.5f\n", x[100]);
}
