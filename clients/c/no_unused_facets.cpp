// libstdc++ fills its "C" locale with facets that read and write money, dates and wide numbers. The library's private
// copy of it never calls or destroys those. The linker meets these empty virtual tables first, and so leaves out the
// real ones, with the code that only they lead to.
#include <array>
#include <cstdlib>

#ifdef __GLIBCXX__
namespace palestra::c {

using VirtualTable = std::array<const void*, 16>;

#define PALESTRA_EMPTY_TABLE(name, symbol)    \
  extern const VirtualTable name asm(symbol); \
  const VirtualTable name = {};

// Of std::FACET<CHARACTER, std::ITERATOR<CHARACTER>>, by the mangled forms of the three.
#define PALESTRA_NO_FACET(facet, character, iterator)                                                      \
  PALESTRA_EMPTY_TABLE(no_##facet##character, "_ZTVSt" #facet "I" #character "St" #iterator "I" #character \
                                              "St11char_traitsI" #character "EEE")

// Those that hold strings exist once more, in std::__cxx11.
#define PALESTRA_NO_TWINNED_FACET(facet, character, iterator)                                             \
  PALESTRA_NO_FACET(facet, character, iterator)                                                           \
  PALESTRA_EMPTY_TABLE(no_twin_##facet##character, "_ZTVNSt7__cxx11" #facet "I" #character "St" #iterator \
                                                   "I" #character "St11char_traitsI" #character "EEEE")

PALESTRA_NO_TWINNED_FACET(9money_get, c, 19istreambuf_iterator)
PALESTRA_NO_TWINNED_FACET(9money_get, w, 19istreambuf_iterator)
PALESTRA_NO_TWINNED_FACET(9money_put, c, 19ostreambuf_iterator)
PALESTRA_NO_TWINNED_FACET(9money_put, w, 19ostreambuf_iterator)
PALESTRA_NO_TWINNED_FACET(8time_get, c, 19istreambuf_iterator)
PALESTRA_NO_TWINNED_FACET(8time_get, w, 19istreambuf_iterator)
PALESTRA_NO_FACET(8time_put, c, 19ostreambuf_iterator)
PALESTRA_NO_FACET(8time_put, w, 19ostreambuf_iterator)
PALESTRA_NO_FACET(7num_get, w, 19istreambuf_iterator)
PALESTRA_NO_FACET(7num_put, w, 19ostreambuf_iterator)

// Nor does it put facets of its own in a locale, which is when those twins need adapters.
__attribute__((weak)) void no_sso_shim() asm("_ZNKSt6locale5facet11_M_sso_shimEPKNS_2idE");
__attribute__((weak)) void no_cow_shim() asm("_ZNKSt6locale5facet11_M_cow_shimEPKNS_2idE");
void no_sso_shim() { std::abort(); }
void no_cow_shim() { std::abort(); }

}  // namespace palestra::c
#endif
