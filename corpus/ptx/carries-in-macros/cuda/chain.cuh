#define FIRST(r, a) asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(r) : "r"(a))
#define LAST(r, a) { asm volatile("addc.u32 %0, %0, %1;" : "+r"(r) : "r"(a)); }
#define BOTH(r, a) { FIRST(r[0], a[0]); LAST(r[1], a[1]) }
#define COUNT(r) asm("popc.b32 %0, %0;" : "+r"(r))
