#include <riposte.h>

#include "riposte/world.h"

const char* rp_version() { return riposte::version().data(); }
