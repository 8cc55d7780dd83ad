#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace palestra {

struct StoredTensor {
  std::vector<std::int64_t> shape;
  std::vector<float> values;
};

/// One of our kinds of file, and the newest version of it that this build knows.
struct FileFormat {
  std::string_view name;
  int version;
};

/// A file that is whole, but from a later release.
class NewerFormat : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A safetensors file of finite float32 tensors, whose metadata names its format and holds a checksum.
struct TensorFile {
  static constexpr std::size_t max_bytes = std::size_t{1} << 30;
  static constexpr std::size_t max_header_bytes = std::size_t{1} << 25;

  std::map<std::string, std::string> metadata;
  std::map<std::string, StoredTensor> tensors;

  /// Both throw, naming the cause, rather than let a value that is not finite through.
  std::string to_bytes(FileFormat format) const;
  static TensorFile parse(std::string_view bytes, FileFormat format);
  /// Of whichever of the formats it names.
  static TensorFile parse(std::string_view bytes, std::initializer_list<FileFormat> formats);

  /// Throws if the metadata lacks the key.
  const std::string& text(const std::string& key) const;
};

/// 64-bit FNV-1a, continued from `hash`.
std::uint64_t checksum(std::string_view bytes, std::uint64_t hash = 0xCBF29CE484222325);

}  // namespace palestra
