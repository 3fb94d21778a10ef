// State that CUDA keeps behind a handle and ROCm has no place for. It serves C as well as C++.
#ifndef HIPIFY_HANDLE_RECORDS_H
#define HIPIFY_HANDLE_RECORDS_H

#include <stdint.h>
#include <stdlib.h>

typedef struct hipifyRecord {
  struct hipifyRecord* next;
  const void* handle;
  size_t key;
} hipifyRecord;

// The keys below these are attributes of streams and of graph nodes.
enum { hipifyRecordOfLaunch = 256, hipifyRecordOfMatmul };

// One table for the whole program. It only grows, and a handle at a freed address takes over that record.
__attribute__((weak, visibility("default"))) hipifyRecord* hipify_records[251];

// The bytes kept for a handle under a key, which are zero at first. Null if memory runs out.
static inline void* hipifyRecordOf(const void* handle, size_t key, size_t bytes) {
  hipifyRecord** const bucket = &hipify_records[(uintptr_t)handle % (sizeof hipify_records / sizeof *hipify_records)];
  hipifyRecord *first = __atomic_load_n(bucket, __ATOMIC_ACQUIRE), *fresh = NULL, *each;
  do {
    for (each = first; each; each = each->next)
      if (each->handle == handle && each->key == key) return free(fresh), each + 1;
    if (!fresh && !(fresh = (hipifyRecord*)calloc(1, sizeof *fresh + bytes))) return NULL;
    fresh->next = first, fresh->handle = handle, fresh->key = key;
  } while (!__atomic_compare_exchange_n(bucket, &first, fresh, 0, __ATOMIC_RELEASE, __ATOMIC_ACQUIRE));
  return fresh + 1;
}

#endif
