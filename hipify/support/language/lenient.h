// What nvcc accepts with a warning and clang rejects unless told otherwise. The meaning is the same.
#ifndef HIPIFY_LENIENT_H
#define HIPIFY_LENIENT_H
#if defined(__clang__) && defined(__cplusplus)

#pragma clang diagnostic ignored "-Wc++11-narrowing"
#pragma clang diagnostic ignored "-Wregister"
#pragma clang diagnostic ignored "-Wreserved-user-defined-literal"
#if __has_warning("-Wreturn-mismatch")
#pragma clang diagnostic ignored "-Wreturn-mismatch"
#endif
#if __has_warning("-Wmissing-template-arg-list-after-template-kw")
#pragma clang diagnostic ignored "-Wmissing-template-arg-list-after-template-kw"
#endif

// GCC's <stdbool.h> gives C++ this name in every dialect.
#ifndef _Bool
#define _Bool bool
#endif

#endif
#endif
