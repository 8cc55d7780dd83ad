#include "policies/tensor_file.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/json.hpp"

namespace palestra {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors is little-endian");

using HeaderSize = std::uint64_t;
constexpr std::int64_t max_bytes = TensorFile::max_bytes;

std::string_view bytes_of(const std::vector<float>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
}

void check_finite(const std::string& name, const StoredTensor& tensor) {
  if (!std::ranges::all_of(tensor.values, [](float value) { return std::isfinite(value); })) {
    throw std::runtime_error(concat("the tensor ", quote(name), " holds a value that is not finite"));
  }
}

/// Covers the contents and not their layout, so a file stays valid if another safetensors writer saves it again.
std::string checksum_of(const TensorFile& file) {
  std::uint64_t hash = checksum("");
  for (const auto& [key, value] : file.metadata) {
    if (key != "checksum") hash = checksum(concat(key, '\n', value, '\n'), hash);
  }
  for (const auto& [name, tensor] : file.tensors) hash = checksum(bytes_of(tensor.values), checksum(name, hash));
  return concat(std::hex, hash);
}

void check_format(const TensorFile& file, std::initializer_list<FileFormat> formats) {
  const auto format =
      std::ranges::find(formats, file.metadata.contains("format") ? file.text("format") : "", &FileFormat::name);
  if (format == formats.end()) throw std::runtime_error(concat("it is not a ", formats.begin()->name));
  const auto version = as_integer(parse_json(file.text("format_version")), "format_version", 1, INT32_MAX);
  if (version > format->version) {
    throw NewerFormat(concat("it has format version ", version,
                             ", from a newer Palestra; this one reads up to version ", format->version));
  }
}

/// `unclaimed` is what earlier tensors left of the data, so that overlapping ones cannot multiply a file's size.
StoredTensor read_tensor(const Json& entry, std::string_view data, std::size_t& unclaimed) {
  if (as_text(member(entry, "dtype"), "dtype") != "F32") throw std::runtime_error("a tensor is not float32");
  StoredTensor tensor;
  std::int64_t count = 1;
  for (const Json& extent : as_list(member(entry, "shape"), "shape", 0, 4)) {
    tensor.shape.push_back(as_integer(extent, "shape", 0, max_bytes));
    count = std::min(count * tensor.shape.back(), max_bytes);
  }
  const Json& offsets = as_list(member(entry, "data_offsets"), "data_offsets", 2, 2);
  const std::size_t begin = as_integer(offsets[0], "data_offsets", 0, max_bytes);
  const std::size_t end = as_integer(offsets[1], "data_offsets", 0, max_bytes);
  if (end != begin + count * sizeof(float)) throw std::runtime_error("a tensor's size does not fit its shape");
  if (end > data.size() || end - begin > unclaimed) throw std::runtime_error("it is truncated");
  unclaimed -= end - begin;
  tensor.values.resize(count);
  std::ranges::copy(data.substr(begin, end - begin), reinterpret_cast<char*>(tensor.values.data()));
  return tensor;
}

}  // namespace

std::uint64_t checksum(std::string_view bytes, std::uint64_t hash) {
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

std::string TensorFile::to_bytes(FileFormat format) const {
  TensorFile sealed = *this;
  sealed.metadata["format"] = format.name;
  sealed.metadata["format_version"] = std::to_string(format.version);
  sealed.metadata["checksum"] = checksum_of(sealed);

  Json header = {{"__metadata__", sealed.metadata}};
  std::string data;
  for (const auto& [name, tensor] : tensors) {
    check_finite(name, tensor);
    const std::size_t begin = data.size();
    data += bytes_of(tensor.values);
    header[name] = {{"dtype", "F32"}, {"shape", tensor.shape}, {"data_offsets", {begin, data.size()}}};
  }
  std::string written = header.dump();
  written.resize((written.size() + 7) / 8 * 8, ' ');
  const HeaderSize size = written.size();
  if (size > max_header_bytes)
    throw std::runtime_error(concat("a file's metadata may be at most ", max_header_bytes, " bytes"));
  return std::string(reinterpret_cast<const char*>(&size), sizeof size) + written + data;
}

TensorFile TensorFile::parse(std::string_view bytes, FileFormat format) {
  return parse(bytes, std::initializer_list<FileFormat>{format});
}

TensorFile TensorFile::parse(std::string_view bytes, std::initializer_list<FileFormat> formats) {
  HeaderSize size = 0;
  if (bytes.size() < sizeof size) throw std::runtime_error("it is truncated");
  std::memcpy(&size, bytes.data(), sizeof size);
  bytes.remove_prefix(sizeof size);
  if (size > max_header_bytes) throw std::runtime_error("it is corrupt, or not a safetensors file");
  if (size > bytes.size()) throw std::runtime_error("it is truncated");

  Json header = parse_json(bytes.substr(0, size));
  TensorFile file;
  if (header.contains("__metadata__")) {
    for (const auto& [key, value] : header["__metadata__"].items()) file.metadata[key] = as_text(value, key);
  }
  check_format(file, formats);
  header.erase("__metadata__");
  std::size_t unclaimed = bytes.size() - size;
  for (const auto& [name, entry] : header.items())
    file.tensors[name] = read_tensor(entry, bytes.substr(size), unclaimed);
  if (unclaimed != 0) throw std::runtime_error("it is corrupt: bytes follow its last tensor");
  if (file.text("checksum") != checksum_of(file))
    throw std::runtime_error("it is corrupt: its checksum does not match");
  for (const auto& [name, tensor] : file.tensors) check_finite(name, tensor);
  return file;
}

const std::string& TensorFile::text(const std::string& key) const {
  const auto found = metadata.find(key);
  if (found == metadata.end()) throw std::runtime_error("its metadata lacks " + quote(key));
  return found->second;
}

}  // namespace palestra
