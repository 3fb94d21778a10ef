// Settings from the environment.
#include <cstdlib>

#include "machine/machine.h"

namespace emulator {

long setting(const char* name, long otherwise) {
  const std::string variable = std::string("HIPIFY_EMULATOR_") + name;
  const char* text = std::getenv(variable.c_str());
  if (!text || !*text) return otherwise;
  char* end;
  const double value = std::strtod(text, &end);
  if (*end || !(value >= 0 && value < 0x1p63))
    stop(Status::unsupported, "%s has to be a number from 0 to 9e18, not `%s`", variable.c_str(), text);
  return long(value);
}

}  // namespace emulator
