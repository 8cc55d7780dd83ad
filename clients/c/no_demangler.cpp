// No exception leaves the library, so the C++ runtime's report of an uncaught one is never needed. The linker meets
// this first, and so leaves out that report and the demangler behind it.
#include <cstdlib>
#include <exception>

#ifdef __GLIBCXX__
void __gnu_cxx::__verbose_terminate_handler() { std::abort(); }  // NOLINT(bugprone-reserved-identifier)
#endif
