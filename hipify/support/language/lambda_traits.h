// nvcc wraps a lambda with qualifiers in a type of its own, and has these tests for that. clang's are plain lambdas.
#ifndef HIPIFY_LAMBDA_TRAITS_H
#define HIPIFY_LAMBDA_TRAITS_H
#ifdef __HIPCC__

#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

#endif
#endif
