/* Included first where the linker takes no list of exports. All else is hidden, so these functions are all that is seen. */
#pragma GCC visibility push(default)
#include "palestra.h"
#pragma GCC visibility pop
