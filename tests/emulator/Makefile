# Builds the stand-in for ROCm's libamdhip64. scripts/emulate runs this with two folders outside the checkout:
# MACHINE_OUT for the machine, which needs no ROCm, and OUT for the runtime and the library.
.DELETE_ON_ERROR:
.SECONDARY:

CXX = clang++-19
CXXFLAGS = -std=c++20 -fPIC -fvisibility=hidden -Wall -I.
# Arithmetic has to be the IEEE operation that is written, and registers are read as many types.
MACHINE_FLAGS = -O2 -march=x86-64-v3 -ffp-contract=off -fno-math-errno -fwrapv -fno-strict-aliasing \
  -fno-exceptions -Wno-pass-failed
RUNTIME_FLAGS = -O0 -Wno-deprecated-declarations -D__HIP_PLATFORM_AMD__ -isystem $(ROCM_PATH)/include

REAL := $(ROCM_PATH)/lib/libamdhip64.so
SONAME := $(shell objdump -p $(REAL) | awk '$$1 == "SONAME" {print $$2}')
HEADERS := $(wildcard machine/*.h instructions/*.h)
MACHINE := $(MACHINE_OUT)/machine.o
LINK = $(CXX) -fuse-ld=lld -l:libzstd.so.1
RUNTIME := $(OUT)/runtime.o

$(OUT)/$(SONAME): $(MACHINE) $(RUNTIME) $(OUT)/stubs.o $(OUT)/versions.map
	$(LINK) -shared $(filter %.o,$^) -Wl,-z,defs,-soname,$(SONAME),--version-script,$(OUT)/versions.map -o $@

$(MACHINE): $(patsubst %.cpp,$(MACHINE_OUT)/%.o,$(wildcard machine/*.cpp instructions/*.cpp))
	ld -r $^ -o $@

$(MACHINE_OUT)/list-lacks: $(MACHINE_OUT)/tools/list_lacks.o $(MACHINE)
	$(LINK) $^ -o $@

$(MACHINE_OUT)/%.o: %.cpp $(HEADERS) | $(MACHINE_OUT)/standard.pch
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) $(MACHINE_FLAGS) -include-pch $(MACHINE_OUT)/standard.pch -c $< -o $@

# Most of the time for a small file would go to reading the standard library's headers.
$(MACHINE_OUT)/standard.pch:
	@mkdir -p $(@D)
	grep -h '^#include <' $(HEADERS) | sort -u >$(@:.pch=.h)
	$(CXX) $(CXXFLAGS) $(MACHINE_FLAGS) -fpch-instantiate-templates -x c++-header $(@:.pch=.h) -o $@

# One translation unit: reading ROCm's header costs more than any one file.
$(RUNTIME): $(wildcard runtime/*) machine/machine.h
	@mkdir -p $(@D)
	printf '#include "%s"\n' $(filter %.cpp,$^) | $(CXX) $(CXXFLAGS) $(RUNTIME_FLAGS) -x c++ -c - -o $@

# Each function of the real library, with its symbol version.
$(OUT)/exports:
	@mkdir -p $(@D)
	nm -D --defined-only $(REAL) | awk -F'[ @]+' '$$2 == "T" && NF == 4 {print $$3, $$4}' >$@

$(OUT)/versions.map: $(OUT)/exports
	awk '{names[$$2] = names[$$2] $$1 ";"} END {for (version in names) print version "{" names[version] "};"}' $< >$@

# A function that the runtime does not define stops the program and gives its name.
$(OUT)/stubs.o: $(OUT)/exports
	awk 'BEGIN {print "void emulator_lacks_call(const char*);"} \
	     {print "__attribute__((weak)) void " $$1 "(void) { emulator_lacks_call(\"" $$1 "\"); }"}' $< | \
	  $(CXX) -x c -fPIC -c - -o $@
