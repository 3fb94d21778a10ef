#pragma once

#define LOAD(type, to, address) asm("ld.global." #type " %0, [%1];" : "=r"(to) : "l"(address))
#define LOAD_BYTE(sign, to, address) LOAD(sign##8, to, address)
#define APPLY(operation, x, y) \
  asm(operation " %0, "        \
                "%0, %1;"      \
      : "+r"(x) : "r"(y))
#define LOAD_MATRICES(how, values, row)                                         \
  asm volatile("ldmatrix.sync.aligned.m8n8.x2" how ".shared.b16 {%0, %1}, [%2];" \
               : "=r"(values[0]), "=r"(values[1]) : "r"(row))
#define MMA(type, d, a, b)                                                                                             \
  asm("mma.sync.aligned.m16n8k8.row.col.f32." #type "." #type ".f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};" \
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]) : "r"(a[0]), "r"(a[1]), "r"(b))

// The build decides.
#ifdef __SIZEOF_POINTER__
#define SHIFT "shl"
#else
#define SHIFT "shr"
#endif
