#include "store/chunk.hpp"

#include <isa-l/igzip_lib.h>

#include <cstdint>
#include <memory>
#include <stdexcept>

namespace mblab {
namespace {

using Bytes = std::span<const std::byte>;

// The first byte of every value, then every second byte, and so on.
template <std::size_t width>
void shuffle(const std::byte* __restrict values, std::size_t count, std::byte* __restrict out) {
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t b = 0; b < width; ++b) out[b * count + i] = values[i * width + b];
  }
}

std::vector<std::byte> deflated(Bytes bytes) {
  const auto room = static_cast<std::uint32_t>(bytes.size() + bytes.size() / 8 + 1024);
  const auto out = std::make_unique_for_overwrite<std::uint8_t[]>(room);
  const auto scratch = std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL1_DEFAULT);
  isal_zstream stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = scratch.get();
  stream.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  stream.gzip_flag = IGZIP_ZLIB;
  stream.end_of_stream = 1;
  stream.next_in = const_cast<std::uint8_t*>(reinterpret_cast<const std::uint8_t*>(bytes.data()));
  stream.avail_in = static_cast<std::uint32_t>(bytes.size());
  stream.next_out = out.get();
  stream.avail_out = room;
  if (isal_deflate_stateless(&stream) != COMP_OK) throw std::logic_error("a chunk did not deflate");
  const Bytes result = std::as_bytes(std::span(out.get(), stream.total_out));
  return {result.begin(), result.end()};
}

// HDF5 sums big-endian words, and writes a sum of 0 as 65535. The bytes must not all be zero.
void append_fletcher32(std::vector<std::byte>& bytes) {
  std::uint64_t sum = 0;
  std::uint64_t sum_of_sums = 0;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    sum += std::to_integer<std::uint64_t>(bytes[i]) << 8;
    if (i + 1 < bytes.size()) sum += std::to_integer<std::uint64_t>(bytes[i + 1]);
    sum_of_sums += sum;
  }
  for (const std::uint64_t total : {sum, sum_of_sums}) {
    const std::uint64_t word = (total - 1) % 65535 + 1;
    bytes.insert(bytes.end(), {static_cast<std::byte>(word), static_cast<std::byte>(word >> 8)});
  }
}

}  // namespace

std::vector<std::byte> filtered_chunk(Bytes values, int width) {
  const auto shuffled = std::make_unique_for_overwrite<std::byte[]>(values.size());
  if (width > 1) {
    (width == 4 ? shuffle<4> : shuffle<8>)(values.data(), values.size() / width, shuffled.get());
    values = {shuffled.get(), values.size()};
  }
  std::vector<std::byte> chunk = deflated(values);
  append_fletcher32(chunk);
  return chunk;
}

}  // namespace mblab
