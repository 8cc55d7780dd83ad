#include <cstring>

#include <nlohmann/json.hpp>

#include "binding.hpp"
#include "game_rules.hpp"
#include "policies/adaptation.hpp"

namespace palestra::python {
namespace {

/// A message may quote a damaged file, and so need not be UTF-8.
void set_error(nb::handle type, const std::exception& error) {
  const auto length = static_cast<Py_ssize_t>(std::strlen(error.what()));
  PyErr_SetObject(type.ptr(), nb::steal(PyUnicode_DecodeUTF8(error.what(), length, "replace")).ptr());
}

/// The lower layers throw `std::runtime_error` on any input that they refuse.
void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const IllegalMove& error) {
    set_error(nb::module_::import_("palestra.errors").attr("InvalidActionError"), error);
  } catch (const ResetNeeded& error) {
    set_error(nb::module_::import_("palestra.errors").attr("ResetNeeded"), error);
  } catch (const std::runtime_error& error) {
    set_error(PyExc_ValueError, error);
  }
}

std::string written(const config::Settings& settings) { return to_line(settings_to_json(settings)); }

/// For `copy.deepcopy` of what never changes.
nb::object itself(nb::handle self, nb::handle /*memo*/) { return nb::borrow(self); }

nb::bytes file_of(const Policy& policy) {
  const std::string file = policy.to_bytes();
  return nb::bytes(file.data(), file.size());
}

/// A policy's file, or else the bot and its options; and the level, with any style after a colon. No path is kept, as
/// its file may change.
using PickledContestant = std::tuple<std::optional<nb::bytes>, std::string, std::string, std::string>;

PickledContestant pickle(const Contestant& self) {
  const std::string level = self.adaptive ? std::string(adaptive_level) : spell_level(self.level);
  return {self.policy ? std::optional(file_of(*self.policy)) : std::nullopt, self.bot, written(self.bot_options),
          concat(level, ':', spell_style(self.style))};
}

void unpickle(Contestant* place, const PickledContestant& pickled) {
  const auto& [file, bot, options, suffixes] = pickled;
  const Contestant plain{
      .name = file ? "the policy" : bot,
      .policy = file ? std::make_shared<const Policy>(Policy::parse({file->c_str(), file->size()})) : nullptr,
      .bot = bot,
      .bot_options = settings_from_json(parse_json(options), "the pickled bot")};
  new (place) Contestant(file ? plain.modified(suffixes) : plain);
}

void bind_rules(nb::module_& module) {
  nb::class_<GameRules>(module, "Rules")
      .def_static("read", &GameRules::read)
      .def_static("of_stored", [](std::string_view game,
                                  std::string_view options) { return GameRules::of_stored(game, parse_json(options)); })
      .def("__deepcopy__", itself)
      .def("__getstate__",
           [](const GameRules& self) { return std::pair(self.entry->name, written(self.ruleset->changed_rules)); })
      .def("__setstate__",
           [](GameRules* place, const std::pair<std::string, std::string>& pickled) {
             new (place) GameRules(GameRules::of_stored(pickled.first, parse_json(pickled.second)));
           })
      .def_prop_ro("game", [](const GameRules& self) { return self.entry->name; })
      .def_prop_ro("bots", [](const GameRules& self) { return self.entry->under(*self.ruleset).bot_names(); })
      .def_prop_ro("variant", [](const GameRules& self) { return self.entry->under(*self.ruleset).variant; })
      .def_prop_ro("seats", [](const GameRules& self) { return self.ruleset->info.seats; })
      .def_prop_ro("inputs", [](const GameRules& self) { return self.ruleset->encoding.dense; })
      .def_prop_ro("choices", [](const GameRules& self) { return self.ruleset->encoding.choices; })
      .def_prop_ro("options", [](const GameRules& self) { return written(self.ruleset->rules); })
      .def_prop_ro("changed_options", [](const GameRules& self) { return written(self.ruleset->changed_rules); });
}

void bind_contestant(nb::module_& module) {
  nb::class_<Contestant>(module, "Contestant")
      .def_static("find",
                  [](const nb::bytes& name, const GameRules& rules) {
                    return Contestant::find({name.c_str(), name.size()}, *rules.entry, *rules.ruleset);
                  })
      .def_static("load", [](const nb::bytes& name) { return Contestant::load({name.c_str(), name.size()}); })
      .def_prop_ro("game",
                   [](const Contestant& self) { return self.policy ? std::optional(self.policy->game) : std::nullopt; })
      .def_prop_ro(
          "decisions",
          [](const Contestant& self) { return self.policy ? std::optional(self.policy->decisions) : std::nullopt; })
      .def_prop_ro(
          "snapshot",
          [](const Contestant& self) { return nb::bytes(self.snapshot.c_str(), self.snapshot.native().size()); })
      .def_ro("adaptive", &Contestant::adaptive)
      .def("misfit",
           [](const Contestant& self, const GameRules& rules) {
             return self.policy ? self.policy->misfit(*rules.ruleset) : std::nullopt;
           })
      .def("__deepcopy__", itself)
      .def("__getstate__", pickle)
      .def("__setstate__", unpickle)
      .def_prop_ro("trained_options",
                   [](const Contestant& self) {
                     return self.policy ? std::optional(written(self.policy->rules)) : std::nullopt;
                   })
      .def("unfamiliar_rules",
           [](const Contestant& self, const GameRules& rules) {
             return self.policy ? self.policy->unfamiliar_rules(*rules.ruleset) : "";
           })
      .def("policy_file",
           [](const Contestant& self) { return self.policy ? std::optional(file_of(*self.policy)) : std::nullopt; });
}

}  // namespace
}  // namespace palestra::python

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param): nanobind's signature
  using namespace palestra::python;
  nb::register_exception_translator(translate);
  module.attr("VERSION") = PALESTRA_VERSION;
  module.def("games", [] { return games().names(); });
  module.def("clean_record", [](std::string_view line) { return palestra::Record::parse(line).to_line(); });
  bind_rules(module);
  bind_contestant(module);
  bind_cards(module);
  bind_clash(module);
  bind_ladder(module);
  bind_policy(module);
}
