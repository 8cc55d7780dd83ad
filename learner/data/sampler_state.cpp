#include "learner/data/sampler_state.hpp"

#include "policies/tensor_file.hpp"

namespace palestra::sampler_state {
namespace {

constexpr FileFormat format{"palestra-rollout", 1};

std::uint64_t checksum_of(const std::vector<std::uint8_t>& bytes) {
  return checksum({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

std::string to_bytes(const Json& state) {
  std::vector<std::uint8_t> body = Json::to_cbor(state);
  std::string bytes;
  Json::to_cbor({{"format", format.name},
                 {"format_version", format.version},
                 {"checksum", checksum_of(body)},
                 {"state", Json::binary(std::move(body))}},
                bytes);
  return bytes;
}

Json parse(std::string_view bytes) {
  const Json file = Json::from_cbor(bytes);
  expect(file.at("format") == format.name && file.at("format_version") == format.version, "it is of another format");
  const std::vector<std::uint8_t>& body = file.at("state").get_binary();
  expect(file.at("checksum") == checksum_of(body), "its checksum does not match");
  return Json::from_cbor(body);
}

Json write(const Parcel& any, const Encoding& encoding) {
  const Parcel parcel = any.packed(encoding);
  const auto [rows, features, target_mask_bytes] = parcel.shape();
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(parcel.bytes.data.data());
  Json json = {{"shape", {rows, features, target_mask_bytes}},
               {"columns", Json::binary({bytes, bytes + parcel.bytes.data.size()})},
               {"segments", Json::array()}};
  for (const auto& [length, version, next_value, from_teacher, continues, bootstrap] : parcel.segments) {
    json["segments"].push_back({length, version, next_value, from_teacher, continues, bootstrap});
  }
  return json;
}

Parcel read(const Json& json, const Encoding& encoding) {
  const std::vector<std::uint8_t>& columns = json.at("columns").get_binary();
  const auto bytes = Parcel::Bytes::allocate(columns.size());
  std::ranges::copy(std::as_bytes(std::span(columns)), bytes.writable());
  const Json& shape = json.at("shape");
  Parcel parcel(encoding, {shape.at(0), shape.at(1), shape.at(2)}, bytes);
  parcel.decisions.check(encoding);
  for (const Json& row : json.at("segments")) {
    parcel.segments.push_back({row.at(0), row.at(1), row.at(2), row.at(3), row.at(4), row.at(5)});
  }
  return parcel;
}

}  // namespace palestra::sampler_state
