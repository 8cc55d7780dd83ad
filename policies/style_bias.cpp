#include "policies/style_bias.hpp"

#include "policies/game_styles.hpp"

namespace palestra {
namespace {

const GameStyles& styles_in(const GameEntry& game) {
  static const GameStyles defaults;
  return game.styles ? *game.styles : defaults;
}

std::vector<float> boldness_of(const GameStyles& styles, const Encoding& encoding) {
  std::vector<float> boldness = encoding.boldness;
  boldness.resize(encoding.choices);
  for (std::size_t choice = 0; styles.choice_boldness && choice < boldness.size(); ++choice) {
    const std::string name = encoding.choice_names.empty() ? "" : encoding.choice_names[choice];
    boldness[choice] = styles.choice_boldness(name, boldness[choice]);
  }
  return boldness;
}

}  // namespace

std::vector<Style> styles_of(const GameEntry& game, const Encoding& encoding) {
  const GameStyles& styles = styles_in(game);
  const std::vector<float> boldness = boldness_of(styles, encoding);
  std::vector<Style> offered;
  if (styles.target_boldness || std::ranges::adjacent_find(boldness, std::not_equal_to()) != boldness.end())
    offered = {Style::bold, Style::cautious};
  if (styles.is_bluff) offered.push_back(Style::bluffer);
  return offered;
}

void expect_style(Style style, const GameEntry& game, const Encoding& encoding) {
  std::vector<std::string> names;
  for (const Style offered : styles_of(game, encoding)) {
    if (offered == style) return;
    names.emplace_back(spell_style(offered));
  }
  const std::string name = game.name.empty() ? "this environment" : game.full_name();
  if (names.empty()) throw UsageError(name + " has no styles, since it does not say which of its moves are bold");
  throw UsageError(concat(name, " has no style ", quote(spell_style(style)), "; it has ", join(names)));
}

StyleBias::StyleBias(Style style, const GameEntry& game, const Encoding& encoding) {
  expect_style(style, game, encoding);
  const GameStyles& styles = styles_in(game);
  if (style == Style::bluffer) {
    bluffs_ = game.styles;
    for (int choice = 0; choice < encoding.choices; ++choice)
      choices_.push_back(encoding.takes_target(choice) ? 0 : styles.bluffer);
    return;
  }
  const float scale = style == Style::bold ? styles.bold : -styles.cautious;
  for (const float boldness : boldness_of(styles, encoding)) choices_.push_back(scale * boldness);
  for (int target = 0; styles.target_boldness && target < encoding.targets; ++target)
    targets_.push_back(scale * styles.target_boldness(target));
}

std::unique_ptr<SeatView> StyleBias::view_of(const VectorEnv& env, const Turn& turn) const {
  return bluffs_ ? bluffs_->view_of(env, turn) : nullptr;
}

void StyleBias::add_to_choices(const SeatView* view, std::span<const std::uint8_t> mask,
                               std::span<float> logits) const {
  if (bluffs_ && view == nullptr) throw UsageError("a bluffer needs the seat's view, and has only an observation");
  for (std::size_t choice = 0; choice < choices_.size(); ++choice) {
    if (mask[choice] == 0 || choices_[choice] == 0) continue;
    if (!bluffs_ || bluffs_->is_bluff(*view, static_cast<std::uint16_t>(choice))) logits[choice] += choices_[choice];
  }
}

void StyleBias::add_to_targets(std::span<float> logits) const {
  for (std::size_t target = 0; target < targets_.size(); ++target) logits[target] += targets_[target];
}

}  // namespace palestra
