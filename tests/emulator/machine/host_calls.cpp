#include "machine/host_calls.h"

#include "machine/kernel_printf.h"
#include "machine/wave.h"

namespace emulator {
namespace {

constexpr u64 PACKETS = 4096;
enum Service : u32 { PRINTF = 2, DEVICE_MEMORY = 3 };

struct Header {
  u64 next, lanes;
  Service service;
  u32 pending;
};
using Payload = u64[MOST_LANES][8];

// Two stacks of packets. A link's low bits are a packet's index, and a link of 0 ends the stack.
struct Buffer {
  Header* headers;
  Payload* payloads;
  void* doorbell;
  u64 free, ready, index_mask;
};
Buffer* buffer;

// A message comes in pieces. The first word of each has two flags, a length and the message's number.
void serve_printf(u64* words) {
  static auto& messages = *new std::map<u64, std::vector<u64>>;
  static u64 last_number;
  const bool begins = bit(words[0], 0), ends = bit(words[0], 1);
  const u64 length = bit_field(words[0], 5, 3), number = begins ? ++last_number : words[0] >> 8;
  std::vector<u64>& message = messages[number];
  message.insert(message.end(), words + 1, words + 1 + length);
  words[0] = ends ? print_message(message) : number << 8;
  if (ends) messages.erase(number);
}

// The words are an address to free, or else 0 and a size to allocate.
void serve_device_memory(u64* words) {
  static auto& sizes = *new std::map<u64, u64>;
  if (words[0]) {
    release(reinterpret_cast<void*>(words[0]), sizes[words[0]]);
    sizes.erase(words[0]);
  } else {
    words[0] = u64(allocate(words[1], 2 << 20));
    sizes[words[0]] = words[1];
  }
}

}  // namespace

void* host_call_buffer() {
  if (buffer) return buffer;
  buffer = static_cast<Buffer*>(allocate(sizeof(Buffer)));
  buffer->headers = static_cast<Header*>(allocate(PACKETS * sizeof(Header)));
  buffer->payloads = static_cast<Payload*>(allocate(PACKETS * sizeof(Payload)));
  buffer->doorbell = allocate(64);
  buffer->free = buffer->index_mask = PACKETS - 1;
  for (u64 index = 1; index < PACKETS; ++index) buffer->headers[index].next = index - 1;
  return buffer;
}

void serve_host_calls() {
  while (buffer && buffer->ready) {
    const u64 index = buffer->ready & buffer->index_mask;
    Header& header = buffer->headers[index];
    if (header.service != PRINTF && header.service != DEVICE_MEMORY)
      stop(Status::unsupported, "unsupported host call: service %u", header.service);
    const auto serve = header.service == PRINTF ? serve_printf : serve_device_memory;
    for_each_lane(header.lanes, [&](int lane) { serve(buffer->payloads[index][lane]); });
    header.pending = 0;
    buffer->ready = header.next;
  }
}

}  // namespace emulator
