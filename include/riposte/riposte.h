// The whole core. Reading files is apart, in riposte/load.h.
#pragma once

#include "riposte/shake.h"
#include "riposte/world.h"
