#include "runtime/modules.h"

#include <fstream>
#include <set>
#include <sstream>

#include "runtime/memory.h"

namespace runtime {
namespace {

// The device code of one translation unit, or of all that were linked with -fgpu-rdc.
struct FatBinary {
  const void* image;
  std::map<int, emulator::Module*> loaded;  // by device
  std::map<std::string, void*> managed;     // the kernels reach these variables through a pointer
};

struct DeviceName {
  FatBinary* binary;
  std::string name;
};

struct Registry {
  std::map<const void*, DeviceName> functions, variables;
  std::set<const void*> kernels;
};

emulator::Module* load_module(const void* image) {
  emulator::Module* module = emulator::load(image);
  if (!module) return nullptr;
  for (const auto& [name, kernel] : module->kernels) global<Registry>().kernels.insert(&kernel);
  return module;
}

emulator::Module& module_on(FatBinary& binary, int device) {
  emulator::Module*& module = binary.loaded[device];
  if (module) return *module;
  module = load_module(binary.image);
  require(module, hipErrorNoBinaryForGpu);
  for (const auto& [name, address] : binary.managed)
    if (module->symbols.contains(name)) memcpy(module->symbols[name].address, &address, sizeof address);
  return *module;
}

// Copies may use a variable's address once the program has been told it.
emulator::Symbol variable_in(emulator::Module& module, const std::string& name, hipError_t otherwise) {
  require(module.symbols.contains(name), otherwise);
  const emulator::Symbol symbol = module.symbols[name];
  remember({reinterpret_cast<char*>(symbol.address), symbol.size, hipMemoryTypeDevice, current_device, 0,
            Allocation::variable});
  return symbol;
}

emulator::Module& module_of(hipModule_t module) {
  require(module, hipErrorInvalidHandle);
  return *reinterpret_cast<emulator::Module*>(module);
}

hipFunction_t handle_of(const emulator::Kernel& kernel) {
  return reinterpret_cast<hipFunction_t>(const_cast<emulator::Kernel*>(&kernel));
}

void load_image(hipModule_t* module, const void* image) {
  require(module && image);
  *module = reinterpret_cast<hipModule_t>(load_module(image));
  require(*module, hipErrorInvalidImage);
}

}  // namespace

const emulator::Kernel& kernel_of(hipFunction_t function) {
  require(global<Registry>().kernels.contains(function), hipErrorInvalidHandle);
  return *reinterpret_cast<const emulator::Kernel*>(function);
}

const emulator::Kernel& find_kernel(const void* host_function, int device) {
  require(global<Registry>().functions.contains(host_function), hipErrorInvalidDeviceFunction);
  const auto& [binary, name] = global<Registry>().functions[host_function];
  const auto& kernels = module_on(*binary, device).kernels;
  require(kernels.contains(name), hipErrorInvalidDeviceFunction);
  return kernels.at(name);
}

const emulator::Kernel& find_any_kernel(const void* function, int device) {
  if (global<Registry>().kernels.contains(function)) return *static_cast<const emulator::Kernel*>(function);
  return find_kernel(function, device);
}

emulator::Symbol find_variable(const void* host_variable) {
  const Allocation* managed = find_allocation(host_variable);
  if (managed && managed->origin == Allocation::variable && managed->type == hipMemoryTypeManaged)
    return {reinterpret_cast<uint8_t*>(managed->base), managed->bytes};
  require(global<Registry>().variables.contains(host_variable), hipErrorInvalidSymbol);
  const auto& [binary, name] = global<Registry>().variables[host_variable];
  return variable_in(module_on(*binary, current_device), name, hipErrorInvalidSymbol);
}

extern "C" {

// The wrapper is two 32-bit numbers and the address of the image.
EXPORTED void* __hipRegisterFatBinary(const void* const* wrapper) {
  std::lock_guard guard(lock());
  emulator::announce(wrapper[1]);
  return new FatBinary{wrapper[1]};
}

EXPORTED void __hipUnregisterFatBinary(void*) {}

EXPORTED void __hipRegisterFunction(void* binary, const void* host_function, char*, const char* name) {
  std::lock_guard guard(lock());
  global<Registry>().functions[host_function] = {static_cast<FatBinary*>(binary), name};
}

EXPORTED void __hipRegisterVar(void* binary, void* host_variable, char*, const char* name) {
  std::lock_guard guard(lock());
  global<Registry>().variables[host_variable] = {static_cast<FatBinary*>(binary), name};
}

EXPORTED void __hipRegisterManagedVar(void* binary, void** address, void* initial, const char* name, size_t bytes) {
  std::lock_guard guard(lock());
  if (!*address) *address = memcpy(emulator::allocate(bytes), initial, bytes);
  remember({static_cast<char*>(*address), bytes, hipMemoryTypeManaged, 0, 0, Allocation::variable});
  static_cast<FatBinary*>(binary)->managed[name] = *address;
}

hipError_t hipGetSymbolAddress(void** address, const void* symbol) {
  return call([&] {
    require(address);
    *address = find_variable(symbol).address;
  });
}

hipError_t hipGetSymbolSize(size_t* bytes, const void* symbol) {
  return call([&] {
    require(bytes);
    *bytes = find_variable(symbol).size;
  });
}

hipError_t hipGetFuncBySymbol(hipFunction_t* function, const void* host_function) {
  return call([&] {
    require(function);
    *function = handle_of(find_kernel(host_function));
  });
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  return call([&] { load_image(module, image); });
}

// ROCm ignores the options.
hipError_t hipModuleLoadDataEx(hipModule_t* module, const void* image, unsigned, hipJitOption*, void**) {
  return hipModuleLoadData(module, image);
}

hipError_t hipModuleLoad(hipModule_t* module, const char* path) {
  return call([&] {
    require(path);
    std::ifstream file(path, std::ios::binary);
    require(file.is_open(), hipErrorFileNotFound);
    load_image(module, (std::ostringstream() << file.rdbuf()).str().data());
  });
}

// The code stays loaded for the launches that are queued.
hipError_t hipModuleUnload(hipModule_t module) {
  return call([&] {
    for (const auto& [name, kernel] : module_of(module).kernels) global<Registry>().kernels.erase(&kernel);
  });
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name) {
  return call([&] {
    require(function && name && *name);
    require(module_of(module).kernels.contains(name), hipErrorNotFound);
    *function = handle_of(module_of(module).kernels[name]);
  });
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* address, size_t* bytes, hipModule_t module, const char* name) {
  return call([&] {
    require(name && (address || bytes));
    const emulator::Symbol symbol = variable_in(module_of(module), name, hipErrorNotFound);
    if (address) *address = symbol.address;
    if (bytes) *bytes = symbol.size;
  });
}

}  // extern "C"
}  // namespace runtime
