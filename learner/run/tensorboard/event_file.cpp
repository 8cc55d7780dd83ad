#include "learner/run/tensorboard/event_file.hpp"

#include <bit>
#include <chrono>
#include <regex>

#include <boost/crc.hpp>
#include <tensorboard_events.pb.h>

#include "config/toml.hpp"
#include "core/text.hpp"

namespace palestra {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "TFRecords are little-endian");

std::optional<std::int64_t> stamp_in(const fs::path& file) {
  static const std::regex form(R"(events\.out\.tfevents\.(\d{1,18})\.palestra)");
  const std::string name = file.filename();
  std::smatch parts;
  return std::regex_match(name, parts, form) ? std::optional(std::stoll(parts[1])) : std::nullopt;
}

/// A TensorBoard that is running reads on from where it was in a file, and only ever moves to one with a later name.
/// It would wait for ever on one that was deleted.
fs::path replace_file(const fs::path& folder) {
  std::int64_t stamp = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const auto earlier = stamp_in(file);
    if (!earlier) continue;
    stamp = std::max(stamp, *earlier + 1);
    fs::resize_file(file, 0);
  }
  return folder / concat("events.out.tfevents.", stamp, ".palestra");
}

std::string bytes_of(auto number) { return {reinterpret_cast<const char*>(&number), sizeof number}; }

/// Followed by their masked CRC-32C.
std::string with_checksum(const std::string& bytes) {
  boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return bytes + bytes_of(std::rotr(std::uint32_t{crc.checksum()}, 15) + 0xA282EAD8U);
}

std::string record_of(tensorboard::Event& event, std::int64_t step, double time) {
  event.set_step(step);
  event.set_wall_time(time);
  const std::string bytes = event.SerializeAsString();
  return with_checksum(bytes_of(std::uint64_t{bytes.size()})) + with_checksum(bytes);
}

void describe(const config::Value& option, tensorboard::Hyperparameters::Value& value) {
  if (const auto* flag = std::get_if<bool>(&option)) return value.set_flag(*flag);
  if (const auto* whole = std::get_if<std::int64_t>(&option)) return value.set_number(static_cast<double>(*whole));
  if (const auto* number = std::get_if<double>(&option)) return value.set_number(*number);
  const auto* text = std::get_if<std::string>(&option);
  value.set_text(text != nullptr ? *text : config::to_toml(option));
}

}  // namespace

EventFile::EventFile(const fs::path& folder, const config::Settings& hyperparameters, double started)
    : records_(replace_file(folder)) {
  tensorboard::Event event;
  event.set_file_version("brain.Event:2");
  std::string records = record_of(event, 0, started);
  event.mutable_session_log()->set_status(1);
  records += record_of(event, 0, started);

  tensorboard::Summary::Value& value = *event.mutable_summary()->add_value();
  value.set_tag("_hparams_/session_start_info");
  tensorboard::Metadata::Plugin& plugin = *value.mutable_metadata()->mutable_plugin();
  plugin.set_name("hparams");
  auto& session = *plugin.mutable_content()->mutable_session_start();
  session.set_start_time(started);
  for (const auto& [key, option] : hyperparameters) describe(option.value, (*session.mutable_values())[key]);
  records_.append(records + record_of(event, 0, started));
}

bool EventFile::is_ours(const fs::path& file) { return stamp_in(file).has_value(); }

bool EventFile::add(const Scalars& scalars, std::int64_t step, double time) {
  tensorboard::Event event;
  for (const auto& [tag, number] : scalars) {
    std::int64_t& last = last_steps_.try_emplace(tag, -1).first->second;
    if (step <= last) continue;
    last = step;
    tensorboard::Summary::Value& value = *event.mutable_summary()->add_value();
    value.set_tag(tag);
    value.set_simple_value(static_cast<float>(number));
  }
  if (event.has_summary()) records_.append(record_of(event, step, time));
  return event.has_summary();
}

}  // namespace palestra
