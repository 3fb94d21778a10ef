// The named values of hipFuncAttributePreferredSharedMemoryCarveout, which is a percentage.
#ifndef HIPIFY_CARVEOUTS_H
#define HIPIFY_CARVEOUTS_H

enum { hipifyCarveoutDefault = -1, hipifyCarveoutMaxL1 = 0, hipifyCarveoutMaxShared = 100 };

#endif
