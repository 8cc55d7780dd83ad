#include "policies/outside/function_player.hpp"

#include <mutex>

#include "core/error.hpp"
#include "engine/host/host_env.hpp"

namespace palestra {
namespace {

/// Any thread may call it.
class Function {
 public:
  explicit Function(OutsideName name) : name_(std::move(name)) {}

  std::string name() const { return name_.identity(); }

  void start() {
    const std::scoped_lock lock(mutex_);
    if (process_) return;
    if (name_.target.find(':') == std::string::npos)
      throw UsageError(quote(name()) + " must be python:MODULE:FUNCTION");
    options_ = host::Options::read();
    auto process =
        std::make_unique<host::Process>(OutsideName{"function", name_.target}, Json::object(), options_, true);
    process->await_description();
    process_ = std::move(process);
  }

  /// Its answer to each turn. `agents` describes their spaces.
  Json call(const Json& agents, const Json& turns) {
    const std::scoped_lock lock(mutex_);
    if (!failure_.empty()) throw FatalError(failure_);
    try {
      if (agents != agents_) {
        process_->send({{"agents", agents_ = agents}});
        process_->await(options_.timeout);
      }
      process_->send({{"turns", turns}});
      return process_->await(options_.timeout * turns.size()).at("actions");
    } catch (const host::Failure& failure) {
      failure_ = concat("the player ", name(), " failed: ", failure.what());
      throw FatalError(failure.traceback.empty() ? failure_ : concat(failure_, '\n', failure.traceback));
    }
  }

 private:
  OutsideName name_;
  std::mutex mutex_;
  host::Options options_;
  std::unique_ptr<host::Process> process_;
  Json agents_;
  std::string failure_;
};

class FunctionPlayer final : public Player {
 public:
  explicit FunctionPlayer(std::shared_ptr<Function> function) : function_(std::move(function)) { function_->start(); }

  void play(VectorEnv& env, std::span<const Turn> turns) override {
    if (turns.empty()) return;
    const Batch rows = choose(env, turns);
    env.play_rows(turns, rows.view());
  }

  Json explain(const VectorEnv& env, const Turn& turn) const override {
    return {{"move", env.spell(turn, choose(env, {&turn, 1}).actions.front())}};
  }

 private:
  /// In a game that is compiled in, the function sees what the Python package gives: the dense inputs, from 0 to 1.
  void meet(const EnvSpec& spec) const try {
    if (layout_) return;
    layout_ = spec.layout
                  ? spec.layout
                  : std::make_shared<const Layout>(Layout::of_encoding(std::string(spec.info.name), spec.encoding));
    agents_ = spec.layout
                  ? parse_json(spec.encoding.vocabulary)["agents"]
                  : Json::array({{{"observation", {{"type", "box"}, {"shape", Json::array({spec.encoding.dense})}}}}});
  } catch (const std::runtime_error& error) {
    throw FatalError(concat(function_->name(), " cannot play: ", error.what()));
  }

  Batch choose(const VectorEnv& env, std::span<const Turn> turns) const {
    meet(env.spec());
    const auto* hosted = dynamic_cast<const host::HostEnv*>(&env);
    Batch rows(env.spec().encoding);
    env.observe(turns, rows);
    const auto seat_in = [&](std::size_t row) { return hosted != nullptr ? turns[row].seat : 0; };
    const auto mask_in = [&](std::size_t row) {
      return hosted != nullptr ? hosted->mask(turns[row]) : rows.choice_masks[row];
    };
    Json questions = Json::array();
    for (std::size_t row = 0; row < turns.size(); ++row) {
      std::vector<float> seen;
      if (hosted != nullptr) {
        std::ranges::copy(hosted->observation(turns[row]), std::back_inserter(seen));
      } else {
        for (const std::uint8_t byte : rows.dense[row]) seen.push_back(static_cast<float>(byte) / full_scale);
      }
      questions.push_back(
          Json::array({seat_in(row), seen, std::vector<int>(mask_in(row).begin(), mask_in(row).end())}));
    }
    const Json answers = function_->call(agents_, questions);
    for (std::size_t row = 0; row < turns.size(); ++row) {
      const Json& answer = answers.at(row);
      std::vector<float> action;
      if (answer.is_array()) add_numbers(answer, "an action", action);
      if (const auto fault =
              answer.is_array() ? layout_->fault_in_action(seat_in(row), action, mask_in(row)) : "is no action") {
        throw FatalError(concat(function_->name(), " answered ",
                                answer.is_array() ? to_line(answer) : quote(answer.get<std::string>()), " for seat ",
                                turns[row].seat, ", which ", *fault));
      }
      layout_->add_action(seat_in(row), action, rows);
    }
    return rows;
  }

  std::shared_ptr<Function> function_;
  // From its first turn.
  mutable std::shared_ptr<const Layout> layout_;
  mutable Json agents_;
};

}  // namespace

BotMaker function_player_maker(const OutsideName& name) {
  return [function = std::make_shared<Function>(name)](config::Reader& /*reader*/) {
    return std::make_unique<FunctionPlayer>(function);
  };
}

}  // namespace palestra
