// A function for each mechanic reads its keys.
#include <map>
#include <numbers>
#include <utility>

#include "engine/clash/ladder/names.hpp"
#include "engine/clash/ladder/read_rules.hpp"
#include "engine/clash/ladder/section.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int structure_mass = 20;
constexpr int longest_melee_range = 2000;

Vec on_circle(double turns, int radius) {
  const double angle = 2 * std::numbers::pi * turns;
  return {static_cast<int>(std::lround(std::cos(angle) * radius)),
          static_cast<int>(std::lround(std::sin(angle) * radius))};
}

Pace read_pace(Section in, Measure factor, std::string_view time_key) {
  return {in.get("move", factor, full_rate), in.get("act", factor, full_rate), in.get(time_key, measure::seconds, 0)};
}

Layers read_reach(Section& in) {
  Layers reaches = layer::all;
  in.reader.read("hits", reaches, {{"all", layer::all}, {"ground", layer::surface}});
  if (in.flag("spares_buildings")) reaches &= layer::troops;
  if (in.flag("reaches_hidden")) reaches |= layer::hidden;
  return reaches;
}

Hit read_damage(Section& in) {
  Hit hit;
  hit.damage = in.get("damage", measure::points, 0);
  hit.tower_damage = in.get("tower_damage", measure::points, hit.damage);
  hit.building_damage = in.get("building_damage", measure::points, hit.damage);
  hit.stun = in.get("stun_seconds", measure::seconds, 0);
  return hit;
}

void read_impact(Section& in, Hit& hit) {
  hit.reaches = read_reach(in);
  hit.knockback = in.get("knockback", measure::length, 0);
  hit.moves_all = in.flag("moves_all");
}

Hit read_hit(Section& in) {
  Hit hit = read_damage(in);
  read_impact(in, hit);
  hit.slow = read_pace(in.section("slow"), measure::slowing, "seconds");
  return hit;
}

Blast read_blast(Section in) {
  return {read_hit(in), in.get("radius", measure::length), in.get("delay_seconds", measure::seconds, 0),
          in.get("waves", measure::count, 1), in.get("gap_seconds", measure::interval, 1)};
}

Roll read_roll(Section in) {
  return {read_hit(in),
          in.get("lands_after_seconds", measure::seconds, 0),
          in.get("speed", measure::speed),
          in.get("length", measure::length),
          in.get("width", measure::length),
          in.get("depth", measure::length)};
}

std::vector<Strikes::Tier> read_tiers(Section in, const Hit& base) {
  const std::vector<int> damage = in.list("damage", measure::points);
  const std::vector<int> tower_damage = in.list("tower_damage", measure::points, damage.size());
  std::vector<int> up_to = in.list("up_to", measure::count, damage.size() - 1);
  up_to.push_back(never);
  std::vector<Strikes::Tier> tiers;
  for (std::size_t i = 0; i < damage.size(); ++i) {
    Hit& hit = tiers.emplace_back(Strikes::Tier{up_to[i], base}).hit;
    hit.damage = hit.building_damage = damage[i];
    hit.tower_damage = tower_damage[i];
  }
  return tiers;
}

Strikes read_strikes(Section in) {
  using Pick = Strikes::Pick;
  Strikes strikes;
  in.reader.read(
      "pick", strikes.pick,
      {{"most_hp", Pick::most_hp}, {"most_hp_with_shield", Pick::most_hp_with_shield}, {"everyone", Pick::everyone}});
  strikes.radius = in.get("radius", measure::length);
  strikes.times = in.rising_times("at_seconds");
  strikes.hit = read_hit(in);
  strikes.grounds_fliers = in.flag("grounds_fliers");
  if (const auto crowd = in.find("by_crowd")) strikes.by_crowd = read_tiers(*crowd, strikes.hit);
  if (in.reader.take("hurts_after_seconds")) {
    if (!strikes.by_crowd.empty()) in.reader.fail("hurts_after_seconds", "cannot be combined with by_crowd");
    Hit& hit = strikes.hit;
    strikes.hurts_after = in.rising_times("hurts_after_seconds");
    strikes.late_hit = {std::exchange(hit.damage, 0), std::exchange(hit.tower_damage, 0),
                        std::exchange(hit.building_damage, 0), hit.reaches};
  }
  return strikes;
}

Pierce read_pierce(Section in, const Unit& unit) {
  Pierce pierce{unit.hit, in.get("radius", measure::length), in.get("length", measure::length),
                in.get("speed", measure::speed, unit.shot_speed),
                in.get("returns_after_seconds", measure::interval, 0)};
  if (unit.shot_speed == 0) in.reader.fail("length", "needs a shot_speed in its unit");
  read_impact(in, pierce.hit);
  pierce.stops_at_first = in.flag("stops_at_first");
  pierce.opens_at_impact = in.flag("opens_at_impact");
  // It sets out from the shooter's edge, and its length counts from the centre.
  if (!pierce.opens_at_impact) pierce.length = std::max(0, pierce.length - unit.radius);
  const int shots = in.get("shots", {{1, 32}, 1}, 1);
  const double degrees = in.get("degrees_apart", {{0, 180}, 100}, 0) / 100.0;
  for (int i = 0; i < shots; ++i) pierce.turns.push_back(on_circle((i - (shots - 1) / 2.0) * degrees / 360, tile_size));
  return pierce;
}

Heat read_heat(Section in) {
  Heat heat{in.rising_times("after_seconds")};
  heat.damage = in.list("damage", measure::points, heat.after.size());
  heat.switch_ticks = in.get("switch_seconds", measure::seconds, 0);
  return heat;
}

Charge read_charge(Section in) {
  constexpr Measure run_up{{0.05, 32}, tile_size};  // with none, it would hit in every tick
  return {in.get("run_up", run_up), in.get("speed", measure::speed), in.get("damage", measure::points)};
}

Dash read_dash(Section in) {
  Dash dash{read_hit(in), in.get("from", measure::length), in.get("to", measure::length),
            in.get("wait_seconds", measure::seconds)};
  dash.ticks = in.get("seconds", measure::interval, 0);
  dash.speed = dash.ticks == 0 ? in.get("speed", measure::speed) : 0;
  dash.radius = in.get("radius", measure::length, 0);
  dash.invulnerable = in.flag("invulnerable");
  return dash;
}

Splash read_splash(Section in, Hit& hit) {
  Splash splash{in.get("radius", measure::length)};
  in.reader.read("around", splash.around_self, {{"target", false}, {"self", true}});
  hit.reaches = read_reach(in);
  return splash;
}

void read_attack(Section& in, Unit& unit) {
  in.reader.read("targets", unit.targets,
                 {{"nothing", Layers{0}},
                  {"all", layer::all},
                  {"ground", layer::surface},
                  {"buildings", layer::structure},
                  {"troops", layer::troops}});
  if (unit.targets == 0) {
    if (unit.is_troop() || in.reader.has("damage")) in.reader.fail("targets", "must say what the unit attacks");
    return;
  }
  in.reader.require("damage");
  unit.hit = read_damage(in);
  unit.hit.slow = read_pace(in.section("slow"), measure::slowing, "seconds");
  unit.hit_clock = in.get("hit_seconds", measure::interval) * full_rate;
  unit.first_hit_clock = in.get("first_hit_seconds", measure::seconds) * full_rate;
  unit.range = in.get("range", measure::length);
  unit.sight = std::max(unit.range, in.get("sight", measure::length));
  unit.blind_range = in.get("blind_range", measure::length, 0);
  unit.shot_speed = in.get("shot_speed", measure::speed, 0);
  unit.melee = unit.shot_speed == 0 && unit.range <= longest_melee_range;
  unit.shot_follows = in.flag("shot_follows", true);
  unit.pauses_after_kill = !in.flag("no_pause_after_kill");
  unit.one_shot = in.flag("one_shot");
  unit.bursts_after = in.get("bursts_after_seconds", measure::seconds, 0);
  unit.starts_unloaded = in.flag("starts_unloaded");
  unit.recoil = in.get("recoil", measure::length, 0);
  unit.bolts = in.get("bolts", {{1, 2}, 1}, 1);
  if (const auto part = in.find("splash")) unit.splash = read_splash(*part, unit.hit);
  if (const auto part = in.find("pierce")) unit.pierce = read_pierce(*part, unit);
  if (const auto part = in.find("heat")) unit.heat = read_heat(*part);
  if (auto part = in.find("chain")) {
    unit.chain = {unit.hit, part->get("victims", measure::count), part->get("reach", measure::length),
                  part->get("hop_seconds", measure::interval)};
  }
}

/// The battle would ignore one of each of these pairs.
void refuse_clashing_attacks(const Section& in, const Unit& unit) {
  if (unit.pierce && (unit.splash || unit.chain || unit.heat || unit.charge)) {
    in.reader.fail("pierce.length", "cannot be combined with splash, chain, heat or charge");
  }
  if (unit.splash && unit.chain) in.reader.fail("chain.victims", "cannot be combined with splash");
}

void read_troop(Section& in, Unit& unit) {
  unit.mass = in.get("mass", measure::count);
  unit.speed = in.get("speed", measure::speed);
  unit.resists_knockback = in.flag("resists_knockback");
  unit.river_jump_speed = in.get("river_jump_speed", measure::speed, 0);
  unit.hovers = in.flag("hovers");
  if (const auto part = in.find("charge")) unit.charge = read_charge(*part);
  if (const auto part = in.find("dash")) unit.dash = read_dash(*part);
}

void read_body(Section& in, Unit& unit) {
  unit.hp = in.get("hp", measure::hit_points);
  unit.radius = in.get("radius", measure::radius);
  if (unit.is_troop()) {
    read_troop(in, unit);
  } else {
    unit.mass = structure_mass;
    unit.footprint = in.get("footprint", {{1, 6}, 1});
  }
  read_attack(in, unit);
  refuse_clashing_attacks(in, unit);
}

/// The readers of the mechanics that name units.
class SetReader {
 public:
  explicit SetReader(const CardSet& set) : set_(set) {}

  void read_unit(Section in, Unit& unit) const {
    in.reader.require("kind");
    in.reader.read("kind", unit.kind, {{"ground", Kind::ground}, {"air", Kind::air}, {"building", Kind::building}});
    read_body(in, unit);
    unit.shield = in.get("shield", measure::points, 0);
    unit.deploy = in.get("deploy_seconds", measure::seconds);
    unit.life = in.get("life_seconds", measure::interval, 0);
    unit.burrow_speed = in.get("burrow_speed", measure::speed, 0);
    unit.hides = in.flag("hides");
    unit.stealthy = in.flag("stealth");
    unit.shown_for = in.get("shown_seconds", measure::seconds, 0);
    if (const auto part = in.find("arrival_blast")) unit.arrival_blast = read_blast(*part);
    if (const auto part = in.find("death_blast")) unit.death_blast = read_blast(*part);
    if (const auto part = in.find("death_zone")) unit.death_zone = read_zone(*part);
    if (const auto part = in.find("leaves_behind")) unit.leaves_behind = read_ring(*part);
    if (const auto part = in.find("brood")) unit.brood = read_brood(*part);
  }

  Card read_card(Section in, const std::string& key) const {
    Card card{key, in.reader.take("name") ? in.text("name") : key, in.get("cost", measure::amount)};
    in.reader.read("place", card.place,
                   {{"own_ground", Place::own_ground}, {"any_land", Place::any_land}, {"anywhere", Place::anywhere}});
    card.side_margin = in.get("side_margin", {{0, columns / 2.0}, tile_size}, 0);
    card.flight_speed = in.get("flight_speed", measure::speed, 0);
    if (const auto part = in.find("spawns")) card.spawns = read_formation(*part);
    if (const auto part = in.find("blast")) card.blast = read_blast(*part);
    if (const auto part = in.find("zone")) card.zone = read_zone(*part);
    if (const auto part = in.find("roll")) card.roll = read_roll(*part);
    if (const auto part = in.find("strikes")) card.strikes = read_strikes(*part);
    if (const auto part = in.find("delivers")) card.delivers = read_formation(*part);
    if (card.is_spell() && !card.blast && !card.zone && !card.roll && !card.strikes && card.delivers.members.empty()) {
      in.reader.fail("spawns", "is missing, and the card has no blast, zone, roll, strikes or delivers");
    }
    return card;
  }

 private:
  const Unit* unit_named(const Section& in, const std::string& name) const {
    return in.blame("unit", [&] { return &find_unit(set_, name); });
  }

  static std::optional<int> read_deploy(Section& in) {
    if (!in.reader.take("deploy_seconds")) return std::nullopt;
    return in.get("deploy_seconds", measure::seconds);
  }

  Squad read_formation(Section in) const {
    const std::vector<std::string> units = in.names("unit");
    const bool placed = in.reader.take("x").has_value() || in.reader.take("y").has_value();
    const std::vector<int> xs = placed ? in.list("x", measure::offset) : std::vector{0};
    const std::vector<int> ys = placed ? in.list("y", measure::offset, xs.size()) : std::vector{0};
    if (units.size() != 1 && units.size() != xs.size()) in.reader.fail("unit", "must be one name, or one for each x");
    const int stagger = in.get("stagger_seconds", measure::seconds, 0);
    std::vector<int> times(xs.size());
    if (in.reader.take("at_seconds")) times = in.list("at_seconds", measure::seconds, xs.size());
    Squad squad{{}, read_deploy(in)};
    for (int i = 0; i < std::ssize(xs); ++i) {
      squad.members.push_back({unit_named(in, units[i % units.size()]), {xs[i], ys[i]}, times[i] + i * stagger});
    }
    return squad;
  }

  Squad read_ring(Section in) const {
    const Unit* unit = unit_named(in, in.text("unit"));
    const int count = in.get("count", measure::count, 1);
    const int ring = in.get("ring", measure::length, 0);
    const int delay = in.get("delay_seconds", measure::seconds, 0);
    const double first = in.get("degrees", {{0, 360}, 1}, 0) / 360.0;
    Squad squad{{}, read_deploy(in)};
    for (int i = 0; i < count; ++i) squad.members.push_back({unit, on_circle(first + 1.0 * i / count, ring), delay});
    return squad;
  }

  Brood read_brood(Section in) const {
    Brood brood{read_ring(in), in.get("first_seconds", measure::seconds, 0), in.get("every_seconds", measure::interval),
                in.get("gap_seconds", measure::seconds, 0), in.get("only_with_enemy_within", measure::length, 0)};
    if (brood.gap * (std::ssize(brood.wave.members) - 1) >= brood.every) {
      in.reader.fail("gap_seconds", "makes a wave last until the next one begins");
    }
    return brood;
  }

  Zone read_zone(Section in) const {
    Zone zone{read_damage(in), in.get("radius", measure::length), in.get("delay_seconds", measure::seconds, 0),
              in.get("seconds", measure::interval)};
    read_impact(in, zone.hit);
    zone.pulses = zone.hit.damage > 0 ? in.get("pulses", measure::count) : in.get("pulses", measure::amount, 0);
    zone.first = in.get("first_seconds", measure::seconds, 0);
    zone.every = in.get("every_seconds", measure::interval, ticks_per_second);
    zone.slow = read_pace(in.section("slow"), measure::slowing, "lingers_seconds");
    zone.haste = read_pace(in.section("haste"), measure::multiple, "lingers_seconds");
    zone.pull = in.get("pull", {{0, 10}, full_rate}, 0);
    if (const auto part = in.find("raises")) zone.raises = read_formation(*part);
    return zone;
  }

  const CardSet& set_;
};

/// What a spawner makes without a ring, alive or in dying, stands directly ahead of it.
void place_in_front(Unit& unit) {
  if (!unit.brood) return;
  for (Squad* squad : {&unit.brood->wave, &unit.leaves_behind}) {
    for (Squad::Member& member : squad->members) {
      if (member.offset == Vec{}) member.offset.y = unit.radius + member.unit->radius;
    }
  }
}

/// Each squad that a body of the unit can create, with the key that names its unit.
std::vector<std::pair<std::string, const Squad*>> offspring(const Unit& unit) {
  std::vector<std::pair<std::string, const Squad*>> squads{{"leaves_behind.unit", &unit.leaves_behind}};
  if (unit.brood) squads.emplace_back("brood.unit", &unit.brood->wave);
  if (unit.death_zone) squads.emplace_back("death_zone.raises.unit", &unit.death_zone->raises);
  return squads;
}

/// A depth-first search for a unit that brings about itself.
void refuse_cycles(const Section& units, const Unit& unit, std::vector<std::string>& path,
                   std::map<const Unit*, bool>& finished) {
  finished[&unit] = false;
  path.push_back(unit.key);
  for (const auto& [key, squad] : offspring(unit)) {
    for (const Squad::Member& member : squad->members) {
      if (!finished.contains(member.unit)) refuse_cycles(units, *member.unit, path, finished);
      if (finished[member.unit]) continue;
      const std::span<const std::string> cycle(std::ranges::find(path, member.unit->key), path.end());
      units.section(unit.key).reader.fail(
          key, concat("makes spawns that never end: ", join(cycle, " -> "), " -> ", member.unit->key));
    }
  }
  path.pop_back();
  finished[&unit] = true;
}

void claim_name(std::map<std::string, std::string>& owners, const Section& in, const std::string& key,
                const std::string& name) {
  const auto& owner = owners.emplace(plain_name(name), key).first->second;
  if (owner != key) in.reader.fail(key, concat("cannot be told from ", quote(owner), " by its name"));
}

void read_tower(Section in, Unit& tower, const char* key) {
  tower.kind = Kind::tower;
  tower.key = key;
  read_body(in, tower);
}

}  // namespace

std::shared_ptr<const CardSet> read_card_set(const config::Reader& reader) {
  const auto set = std::make_shared<CardSet>();
  const SetReader parts(*set);

  const Section towers(reader.section("towers"));
  read_tower(towers.section("princess"), set->princess, "princess_tower");
  read_tower(towers.section("king"), set->king, "king_tower");
  set->king_wakes_after = towers.section("king").get("wakes_after_seconds", measure::seconds);

  const Section units(reader.section("units"));
  std::map<std::string, std::string> owners;
  for (const std::string& key : units.reader.sections()) {
    claim_name(owners, units, key, key);
    set->units.emplace_back().key = key;
  }
  for (Unit& unit : set->units) parts.read_unit(units.section(unit.key), unit);
  for (Unit& unit : set->units) place_in_front(unit);
  std::vector<std::string> path;
  std::map<const Unit*, bool> finished;
  for (const Unit& unit : set->units) refuse_cycles(units, unit, path, finished);

  const Section cards(reader.section("cards"));
  owners.clear();
  for (const std::string& key : cards.reader.sections()) {
    set->cards.push_back(parts.read_card(cards.section(key), key));
    claim_name(owners, cards, key, key);
    claim_name(owners, cards, key, set->cards.back().name);
  }

  const Section missing(reader.section("missing"));
  for (const std::string& key : missing.reader.sections()) {
    Section card = missing.section(key);
    set->missing.push_back({card.text("name"), card.text("needs")});
  }
  return set;
}

}  // namespace palestra::clash::ladder
