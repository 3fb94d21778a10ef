// In ROCm all of these handles are void*. A project that overloads on them keeps CUDA's names, as distinct types.
#ifndef HIPIFY_DISTINCT_HANDLES_H
#define HIPIFY_DISTINCT_HANDLES_H

typedef struct cublasContext* cublasHandle_t;
typedef struct cublasLtContext* cublasLtHandle_t;
typedef struct cusolverDnContext* cusolverDnHandle_t;
typedef struct cusolverSpContext* cusolverSpHandle_t;
typedef struct cusolverDnParams* cusolverDnParams_t;
typedef struct gesvdjInfo* gesvdjInfo_t;
typedef struct syevjInfo* syevjInfo_t;
typedef struct cusparseContext* cusparseHandle_t;
typedef struct cusparseMatDescr* cusparseMatDescr_t;
typedef struct hipsparseSpMatDescr_st* cusparseSpMatDescr_t;  // ROCm 7.2's own type for it.
typedef struct cusparseSpVecDescr* cusparseSpVecDescr_t;
typedef struct cusparseDnMatDescr* cusparseDnMatDescr_t;
typedef struct cusparseDnVecDescr* cusparseDnVecDescr_t;

// The address of one, for the library to fill. Any other argument stays what it is.
#ifdef __cplusplus
extern "C++" {
template <class Struct>
struct hipify_either_address {
  Struct** address;
  operator Struct**() const { return address; }
  operator void**() const { return reinterpret_cast<void**>(address); }
};

template <class Struct>
hipify_either_address<Struct> hipify_handle_address(Struct** address) { return {address}; }
inline void** hipify_handle_address(void** address) { return address; }
inline void* hipify_handle_address(void* handle) { return handle; }
}
#else
#define hipify_handle_address(address) ((void*)(address))
#endif

#endif
