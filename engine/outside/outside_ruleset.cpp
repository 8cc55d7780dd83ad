#include "engine/outside/outside_ruleset.hpp"

#include <numeric>

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace palestra {
namespace {

class OutsideView final : public SeatView {
 public:
  OutsideView(const Layout& layout, Seat seat, const Json& view) : layout_(layout), seat_(seat) {
    const Layout::Agent& agent = layout.agents()[seat];
    const Json* mask = nullptr;
    agent.observation.flatten(member(view, "observation"), "'observation'", observation_, mask);
    if (view.contains("mask") && !view["mask"].is_null()) mask = &view["mask"];
    std::vector<float> allowed(mask == nullptr ? agent.mask_size : 0, 1);
    if (mask != nullptr) add_numbers(*mask, "'mask'", allowed);
    expect(std::ssize(allowed) == agent.mask_size, "'mask' has ", allowed.size(), " entries, and must have ",
           agent.mask_size);
    for (const float entry : allowed) {
      expect(entry == 0 || entry == 1, "'mask' must hold only 0 and 1");
      mask_.push_back(entry == 1 ? 1 : 0);
    }
    for (const auto& fault : {layout.fault_in_observation(seat, observation_), layout.fault_in_mask(seat, mask_)}) {
      if (fault) throw std::runtime_error(*fault);
    }
  }

  void observe(Batch& batch) const override { layout_.add_observation(seat_, observation_, mask_, batch); }
  void mask_targets(int /*choice*/, std::span<std::uint8_t> /*mask*/) const override {}
  void guard_choices(const Encoding& /*encoding*/, std::span<std::uint8_t> /*mask*/) const override {}
  void guard_targets(std::uint16_t /*choice*/, std::span<std::uint8_t> /*mask*/) const override {}
  std::string spell(Action action) const override { return spell_row({.actions = {&action, 1}}, 0); }

  std::string spell_row(const BatchView& rows, std::size_t row) const override {
    const Space& space = layout_.agents()[seat_].action;
    std::vector<float> action(space.size);
    layout_.write_action(seat_, rows, row, action);
    return to_line(space.shaped(action));
  }

 private:
  const Layout& layout_;
  Seat seat_;
  std::vector<float> observation_;
  std::vector<std::uint8_t> mask_;
};

EnvSpec spec_of(std::shared_ptr<const Layout> layout, std::vector<Team> seating) {
  const auto seats = static_cast<int>(layout->agents().size());
  if (seating.empty()) {
    seating.resize(seats);
    std::iota(seating.begin(), seating.end(), 0);
  }
  return {.info = {.name = layout->game(), .seats = seats},
          .seat_teams = std::move(seating),
          .encoding = layout->encoding(),
          .layout = std::move(layout)};
}

}  // namespace

OutsideRuleset::OutsideRuleset(std::shared_ptr<const Layout> its_layout, const config::Settings& options,
                               std::vector<Team> seating)
    : Ruleset(spec_of(std::move(its_layout), std::move(seating)), options, options) {}

std::unique_ptr<SeatView> OutsideRuleset::read_view(const Json& view) const {
  check_keys(view, "view", {"observation", "mask", "agent"});
  return std::make_unique<OutsideView>(*layout, seat_of(view.value("agent", Json())), view);
}

Seat OutsideRuleset::seat_of(const Json& agent) const {
  const auto& agents = layout->agents();
  if (agent.is_number()) return static_cast<Seat>(as_integer(agent, "agent", 0, std::ssize(agents) - 1));
  std::vector<std::string> names;
  bool all_alike = true;
  for (Seat seat = 0; seat < std::ssize(agents); ++seat) {
    if (agent == agents[seat].name) return seat;
    names.push_back(agents[seat].name);
    all_alike = all_alike && !layout->tells_apart(0, seat);
  }
  expect(agent.is_null(), "'agent' must be a seat's number, or one of ", join(names), ", not ", quote(to_line(agent)));
  expect(all_alike, "'agent' is missing. The policy plays each of these in its own way: ", join(names));
  return 0;
}

void OutsideRuleset::refuse(std::string_view lacking) const {
  throw UsageError(concat(info.name, " is an outside environment, and so has no ", lacking));
}

}  // namespace palestra
