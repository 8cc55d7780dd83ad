#include "learner/data/audit.hpp"

#include "core/text.hpp"
#include "policies/tensor_file.hpp"

namespace palestra {

Audit::Audit(const std::filesystem::path& file) : file_(file) {
  file_.append(concat(first_line, '\n'));
  file_.flush();
}

std::uint64_t Audit::mark_of(const Parcel& parcel) {
  const auto bytes = [](const auto& items) {
    return std::string_view(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]);
  };
  std::vector<Action> actions(parcel.size());
  for (std::size_t row = 0; row < actions.size(); ++row) actions[row] = parcel.decisions.actions[parcel.place(row)];
  return checksum(bytes(parcel.values), checksum(bytes(actions)));
}

void Audit::note(std::string_view fate, std::uint64_t mark, std::uint32_t begin, std::uint32_t end) {
  if (!notes_.empty() && notes_.back().fate == fate && notes_.back().mark == mark && notes_.back().end == begin) {
    notes_.back().end = end;
  } else {
    notes_.push_back({fate, mark, begin, end});
  }
}

void Audit::flush() {
  std::string lines;
  for (const auto& [fate, mark, begin, end] : std::exchange(notes_, {})) {
    lines += concat(R"({"fate":")", fate, R"(","parcel":")", std::hex, mark, std::dec, R"(","rows":[)", begin, ',', end,
                    "]}\n");
  }
  file_.append(lines);
}

void Audit::close() {
  flush();
  file_.flush();
}

}  // namespace palestra
