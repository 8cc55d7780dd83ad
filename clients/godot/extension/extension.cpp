// Gives Godot the C library as the class PalestraLibrary. Each method returns a Dictionary, which has "error" if it
// failed:
//
//   open(game: String, player: String, level: String)
//   open_policy(file: PackedByteArray, level: String)
//   act(view: String, seed: int)                         has "move", as the server's answer does
//   ask(request: String)                                 has "answer", the JSON of palestra_ask
#include <memory>
#include <vector>

#include "clients/c/palestra.h"
#include "clients/godot/extension/godot.hpp"

namespace palestra::godot {
namespace {

constexpr const char* class_name = "PalestraLibrary";
constexpr const char* parent_name = "RefCounted";

using Arguments = const GDExtensionConstVariantPtr*;
using Reply = std::array<char, PALESTRA_ANSWER_SIZE>;
using Library = std::unique_ptr<palestra_player, decltype(&palestra_close)>;

palestra_status open(Library& library, Arguments arguments, Reply& reply) {
  palestra_player* player = nullptr;
  const auto status = palestra_open(string_in(arguments[0]).c_str(), string_in(arguments[1]).c_str(),
                                    string_in(arguments[2]).c_str(), &player, reply.data(), reply.size());
  library.reset(player);
  return status;
}

palestra_status open_policy(Library& library, Arguments arguments, Reply& reply) {
  palestra_player* player = nullptr;
  const auto file = bytes_in(arguments[0]);
  const auto status = palestra_open_policy(file.data(), file.size(), string_in(arguments[1]).c_str(), &player,
                                           reply.data(), reply.size());
  library.reset(player);
  return status;
}

palestra_status act(Library& library, Arguments arguments, Reply& reply) {
  return palestra_act(library.get(), string_in(arguments[0]).c_str(), integer_in(arguments[1]), reply.data(),
                      reply.size());
}

palestra_status ask(Library& library, Arguments arguments, Reply& reply) {
  return palestra_ask(library.get(), string_in(arguments[0]).c_str(), reply.data(), reply.size());
}

struct Method {
  const char* name;
  palestra_status (*run)(Library&, Arguments, Reply&);
  const char* answer_key;
  std::vector<GDExtensionVariantType> takes;

  GDExtensionCallError check(Arguments arguments, GDExtensionInt count) const {
    const auto wanted = static_cast<std::int32_t>(takes.size());
    if (count < wanted) return {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, wanted};
    if (count > wanted) return {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, wanted};
    for (std::int32_t i = 0; i < wanted; ++i) {
      if (api.variant_get_type(arguments[i]) != takes[i]) return {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, takes[i]};
    }
    return {GDEXTENSION_CALL_OK, 0, 0};
  }
};

constexpr auto string = GDEXTENSION_VARIANT_TYPE_STRING;
std::array<Method, 4> methods = {{
    {"open", open, "opened", {string, string, string}},
    {"open_policy", open_policy, "opened", {GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, string}},
    {"act", act, "move", {string, GDEXTENSION_VARIANT_TYPE_INT}},
    {"ask", ask, "answer", {string}},
}};

void call(void* data, GDExtensionClassInstancePtr instance, Arguments arguments, GDExtensionInt count,
          GDExtensionVariantPtr result, GDExtensionCallError* error) noexcept {
  const Method& method = *static_cast<const Method*>(data);
  *error = method.check(arguments, count);
  if (error->error != GDEXTENSION_CALL_OK) return;
  try {
    Reply reply{};
    const palestra_status status = method.run(*static_cast<Library*>(instance), arguments, reply);
    make_dictionary(result, status == PALESTRA_OK ? method.answer_key : "error", reply.data());
  } catch (const std::exception& failure) {
    make_dictionary(result, "error", failure.what());
  }
}

void finish_initializing(GDExtensionObjectPtr object) {
  constexpr GDExtensionInt signature = 4023243586;  // of Object.notification, in the API that Godot dumps
  constexpr std::int64_t notification_postinitialize = 0;
  constexpr GDExtensionBool reversed = 0;
  const std::array<const void*, 2> arguments = {&notification_postinitialize, &reversed};
  api.object_method_bind_ptrcall(
      api.classdb_get_method_bind(Text::name("Object").get(), Text::name("notification").get(), signature), object,
      arguments.data(), nullptr);
}

GDExtensionObjectPtr create(void* /*data*/, GDExtensionBool notify) noexcept {
  auto* const library = new (std::nothrow) Library(nullptr, palestra_close);
  if (library == nullptr) return nullptr;
  GDExtensionObjectPtr object = api.classdb_construct_object2(Text::name(parent_name).get());
  api.object_set_instance(object, Text::name(class_name).get(), library);
  if (notify != 0) finish_initializing(object);
  return object;
}

void destroy(void* /*data*/, GDExtensionClassInstancePtr instance) { delete static_cast<Library*>(instance); }

void add_method(GDExtensionClassLibraryPtr extension, Method& method) {
  Text name = Text::name(method.name);
  Text no_name = Text::name("");
  Text no_hint = Text::string("");
  GDExtensionPropertyInfo result{
      GDEXTENSION_VARIANT_TYPE_DICTIONARY, no_name.get(), no_name.get(), 0, no_hint.get(), 0};
  // Godot calls a method of variable arguments only with Variants, so one way in is enough.
  const GDExtensionClassMethodInfo info{.name = name.get(),
                                        .method_userdata = &method,
                                        .call_func = call,
                                        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
                                        .has_return_value = 1,
                                        .return_value_info = &result};
  api.classdb_register_extension_class_method(extension, Text::name(class_name).get(), &info);
}

void initialize(void* extension, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  const GDExtensionClassCreationInfo5 info{
      .is_exposed = 1, .create_instance_func = create, .free_instance_func = destroy};
  api.classdb_register_extension_class5(extension, Text::name(class_name).get(), Text::name(parent_name).get(), &info);
  for (Method& method : methods) add_method(extension, method);
}

void deinitialize(void* extension, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE)
    api.classdb_unregister_extension_class(extension, Text::name(class_name).get());
}

}  // namespace
}  // namespace palestra::godot

extern "C" GDExtensionBool palestra_godot_init(GDExtensionInterfaceGetProcAddress find,
                                               GDExtensionClassLibraryPtr extension,
                                               GDExtensionInitialization* initialization) {
  using namespace palestra::godot;
  if (!api.load(find)) return 0;
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, extension, initialize, deinitialize};
  return 1;
}
