// The short macros that Unreal and Windows have defined by the time a game includes Riposte.
// Each breaks what would use its name, as the real one does.
#pragma once

#define check(condition) \
    { static_cast<void>(condition); }
#define verify(condition) check(condition)
#define ensure(condition) (!!(condition))
#define PI (3.1415926535897932F)

#ifdef _WIN32
#undef NOMINMAX
#include <windows.h>
#else
#define TEXT(quote) u##quote
#define IN
#define OUT
#define near
#define far
#endif

// mingw-w64's windows.h, unlike Microsoft's, leaves these out in C++.
#ifndef min
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif
