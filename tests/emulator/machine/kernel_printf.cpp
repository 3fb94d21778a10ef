#include "machine/kernel_printf.h"

#include <cstdio>
#include <string>

namespace emulator {
namespace {

const char* take_string(const u64*& next) {
  const char* text = reinterpret_cast<const char*>(next);
  next += std::strlen(text) / sizeof(u64) + 1;
  return text;
}

int print_argument(std::FILE* stream, const std::string& conversion, const u64*& next) {
  const char letter = conversion.back();
  if (letter == 's') return std::fprintf(stream, conversion.c_str(), take_string(next));
  const u64 word = *next++;
  if (letter == 'n') return 0;
  if (std::strchr("fFeEgGaA", letter)) return std::fprintf(stream, conversion.c_str(), as<f64>(word));
  return std::fprintf(stream, conversion.c_str(), word);
}

}  // namespace

int print_message(const std::vector<u64>& message) {
  std::FILE* stream = bit(message[0], 0) ? stderr : stdout;
  const u64 *next = &message[1], *end = message.data() + message.size();
  int printed = 0;
  for (const char* format = take_string(next); *format; ++format) {
    if (*format != '%' || *++format == '%') {
      std::fputc(*format, stream);
      ++printed;
      continue;
    }
    std::string conversion = "%";
    for (; *format && !std::strchr("diouxXfFeEgGaAcspn", *format); ++format)
      conversion += *format == '*' && next < end ? std::to_string(int(*next++)) : std::string(1, *format);
    if (!*format || next >= end) break;
    printed += print_argument(stream, conversion + *format, next);
  }
  return printed;
}

}  // namespace emulator
