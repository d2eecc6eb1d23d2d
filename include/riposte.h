// Riposte's C API, in C99: the shared library riposte::c.
#ifndef RIPOSTE_H
#define RIPOSTE_H

#if defined(_WIN32) && defined(RP_BUILDING)
#define RP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define RP_API __attribute__((visibility("default")))
#else
#define RP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// The release, such as "0.1.0".
RP_API const char* rp_version(void);

#ifdef __cplusplus
}
#endif
#endif
