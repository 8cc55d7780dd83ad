#include "policies/bots/builtin.hpp"

#include "policies/bots/clash/entry.hpp"
#include "policies/bots/mus/entry.hpp"
#include "policies/bots/poker/entry.hpp"
#include "policies/bots/truco/entry.hpp"

namespace palestra {

Catalogue builtin_catalogue() {
  Catalogue catalogue;
  catalogue.add(truco_entry());
  catalogue.add(mus_entry());
  catalogue.add(kuhn_entry());
  catalogue.add(leduc_entry());
  catalogue.add(clash_entry());
  return catalogue;
}

}  // namespace palestra
