#include "actors/transport/compression.hpp"

#include <cstring>
#include <zstd.h>

#include "core/error.hpp"

namespace palestra::transport {
namespace {

constexpr int compression_level = 1;
constexpr std::string_view damaged = "it does not decompress";
constexpr std::uint64_t each_byte = 0x0101010101010101;

using ByteColumn = GridView<std::uint8_t>;

/// They end the parcel's block, in this order. Each is sent as the byte that its bits stand for, and then its rows of
/// bits; or else as 0, and then its bytes.
std::array<ByteColumn, 6> byte_columns(const Parcel& parcel, const Encoding& encoding) {
  const BatchView& rows = parcel.decisions;
  return {rows.dense,        rows.choice_masks,
          rows.hidden,       rows.component_masks,
          {1, parcel.flags}, {static_cast<std::size_t>(encoding.targets), rows.target_masks.items}};
}

std::size_t bytes_before_them(const Parcel& parcel) {
  return reinterpret_cast<const std::byte*>(parcel.decisions.dense.items.data()) - parcel.bytes.data.data();
}

/// 1 or 255, if every byte is either that or 0.
std::uint8_t on_value(ByteColumn column) {
  if (column.width < 2 || column.items.size() % column.width != 0) return 0;
  std::uint8_t any = 0;
  std::uint8_t any_plus_one = 0;
  for (const std::uint8_t byte : column.items) {
    any |= byte;
    any_plus_one |= static_cast<std::uint8_t>(byte + 1);
  }
  if (any <= 1) return 1;
  return any_plus_one <= 1 ? UINT8_MAX : 0;
}

void add_bits(ByteColumn column, std::vector<std::uint8_t>& out) {
  constexpr std::uint64_t into_the_top_byte = 0x0102040810204080;
  const auto add = [&](const std::uint8_t* bytes, std::size_t count) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, bytes, count);
    out.push_back((eight & each_byte) * into_the_top_byte >> 56);
  };
  const std::size_t whole = column.width / 8 * 8;
  for (std::size_t row = 0; row < column.items.size() / column.width; ++row) {
    for (std::size_t i = 0; i < whole; i += 8) add(&column[row][i], 8);
    if (whole < column.width) add(&column[row][whole], column.width - whole);
  }
}

class ColumnReader {
 public:
  explicit ColumnReader(std::span<const std::byte> bytes) : left_(bytes) {}

  void copy(const void* to, std::size_t count) { std::memcpy(const_cast<void*>(to), take(count).data(), count); }

  void fill(ByteColumn column) {
    const auto on = static_cast<std::uint8_t>(take(1)[0]);
    if (on == 0) return copy(column.items.data(), column.items.size());
    expect(column.width > 0 && column.items.size() % column.width == 0, damaged);
    const std::size_t whole = column.width / 8;
    for (std::size_t row = 0; row < column.items.size() / column.width; ++row) {
      const auto bits = take((column.width + 7) / 8);
      const auto put = [&](std::size_t index, std::size_t count) {
        const std::uint64_t eight = spread[static_cast<std::uint8_t>(bits[index])] * on;
        std::memcpy(const_cast<std::uint8_t*>(&column[row][8 * index]), &eight, count);
      };
      for (std::size_t i = 0; i < whole; ++i) put(i, 8);
      if (whole < bits.size()) put(whole, column.width % 8);
    }
  }

  bool is_done() const { return left_.empty(); }

 private:
  /// A byte for each bit.
  static constexpr auto spread = [] {
    std::array<std::uint64_t, 256> words{};
    for (std::uint64_t byte = 0; byte < words.size(); ++byte) {
      for (int bit = 0; bit < 8; ++bit) words[byte] |= (byte >> bit & 1) << 8 * bit;
    }
    return words;
  }();

  std::span<const std::byte> take(std::size_t count) {
    expect(count <= left_.size(), damaged);
    return std::exchange(left_, left_.subspan(count)).first(count);
  }

  std::span<const std::byte> left_;
};

}  // namespace

Parcel::Bytes compress(const Parcel& parcel, const Encoding& encoding) {
  const auto* block = reinterpret_cast<const std::uint8_t*>(parcel.bytes.data.data());
  std::vector<std::uint8_t> plain(block, block + bytes_before_them(parcel));
  for (const ByteColumn& column : byte_columns(parcel, encoding)) {
    plain.push_back(on_value(column));
    if (plain.back() == 0) {
      plain.insert(plain.end(), column.items.begin(), column.items.end());
    } else {
      add_bits(column, plain);
    }
  }
  auto packed = Parcel::Bytes::allocate(ZSTD_compressBound(plain.size()));
  const std::size_t size =
      ZSTD_compress(packed.writable(), packed.data.size(), plain.data(), plain.size(), compression_level);
  expect(ZSTD_isError(size) == 0, "cannot compress a parcel: ", ZSTD_getErrorName(size));
  packed.data = packed.data.first(size);
  return packed;
}

Parcel decompress(std::span<const std::byte> bytes, const Encoding& encoding, Parcel::Shape shape,
                  std::uint64_t max_bytes) {
  const std::uint64_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());  // a huge number if it has none
  const std::size_t whole = Parcel::block_size(encoding, shape);
  expect(size <= max_bytes && whole <= max_bytes, "it is not compressed, or would grow larger than a credit allows");
  const auto plain = Parcel::Bytes::allocate(size);
  expect(ZSTD_decompress(plain.writable(), size, bytes.data(), bytes.size()) == size, damaged);

  Parcel parcel(encoding, shape, Parcel::Bytes::allocate(whole));
  ColumnReader reader(plain.data);
  reader.copy(parcel.bytes.data.data(), bytes_before_them(parcel));
  for (const ByteColumn& column : byte_columns(parcel, encoding)) reader.fill(column);
  expect(reader.is_done(), damaged);
  return parcel;
}

}  // namespace palestra::transport
