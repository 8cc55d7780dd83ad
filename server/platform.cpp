#include "server/platform.hpp"

#include <cstdlib>
#include <memory>

#include <uriparser/Uri.h>
#include <utf8proc.h>

#include "net/socket.hpp"

namespace palestra::server {

std::string percent_decoded(std::string text) {
  text.resize(uriUnescapeInPlaceA(text.data()) - text.data());
  return text;
}

/// Unicode's NFKC_Casefold. Bytes that are not UTF-8 are their own key.
std::string name_key(const std::string& name) {
  constexpr unsigned options =
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
  utf8proc_uint8_t* folded = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &folded,
                                 static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);
  return size < 0 ? name : std::string(folded, folded + size);
}

std::uint64_t unpredictable_number() { return net::unpredictable_number(); }

}  // namespace palestra::server
