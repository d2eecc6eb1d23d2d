// The part of Godot's C interface for extensions that this one uses, so that it builds without
// Godot. `godot --dump-gdextension-interface` describes all of it. Godot keeps these layouts and
// functions from release to release.
#pragma once

#include <array>
#include <cstdint>

namespace riposte::godot {

/// Godot's Variant.Type.
enum class Type : std::int32_t {
    nil = 0,
    boolean = 1,
    integer = 2,
    real = 3,
    string = 4,
    vector3 = 9,
    quaternion = 15,
    stringName = 21,
    object = 24,
    callable = 25,
    dictionary = 27,
    array = 28,
    bytes = 29,
    floats = 32,
};

struct CallError {
    std::int32_t error = 0;
    std::int32_t argument = 0;
    std::int32_t expected = 0;
};

struct Initialization {
    std::int32_t minimumLevel;
    void* context;
    void (*initialize)(void* context, std::int32_t level);
    void (*deinitialize)(void* context, std::int32_t level);
};

/// The layout that classdb_register_extension_class5 takes.
struct ClassInfo {
    std::uint8_t isVirtual = 0;
    std::uint8_t isAbstract = 0;
    std::uint8_t isExposed = 1;
    std::uint8_t isRuntime = 0;
    const void* iconPath = nullptr;
    std::array<void*, 11> propertyAndLifeHooks{};
    void* (*create)(void* context, std::uint8_t notify) = nullptr;
    void (*destroy)(void* context, void* instance) = nullptr;
    std::array<void*, 4> reloadAndVirtualHooks{};
    void* context = nullptr;
};

struct PropertyInfo {
    Type type = Type::nil;
    const void* name = nullptr;
    const void* className = nullptr;
    std::uint32_t hint = 0;
    const void* hintText = nullptr;
    std::uint32_t usage = 0;
};

struct MethodInfo {
    const void* name = nullptr;
    const void* context = nullptr;
    void (*call)(void* context, void* instance, const void* const* arguments, std::int64_t count,
                 void* result, CallError* error) = nullptr;
    void* typedCall = nullptr;
    std::uint32_t flags = 0;
    std::uint8_t hasResult = 0;
    const PropertyInfo* result = nullptr;
    std::int32_t resultMetadata = 0;
    std::uint32_t argumentCount = 0;
    void* arguments = nullptr;
    void* argumentMetadata = nullptr;
    std::uint32_t defaultCount = 0;
    void* defaults = nullptr;
};

using FindFunction = void (*(*)(const char* name))();
using Convert = void (*)(void* to, const void* from);
using Destroy = void (*)(void* value);

/// Godot's functions. extension.cpp has the name of each.
struct Interface {
    void (*copy)(void* to, const void* from);
    Destroy destroy;
    Type (*typeOf)(const void* variant);
    void (*construct)(Type, void* to, const void* const* arguments, std::int32_t count, CallError*);
    void (*call)(const void* variant, const void* method, const void* const* arguments,
                 std::int64_t count, void* result, CallError*);
    void (*get)(const void* variant, const void* key, void* result, std::uint8_t* valid);
    void (*set)(void* variant, const void* key, const void* value, std::uint8_t* valid);
    Convert (*wrapper)(Type);
    Convert (*unwrapper)(Type);
    Destroy (*destructor)(Type);
    std::int64_t (*newString)(void* to, const char* utf8, std::int64_t bytes);
    std::int64_t (*stringToUtf8)(const void* string, char* to, std::int64_t room);
    void (*newName)(void* to, const char* utf8);
    const std::uint8_t* (*byteAt)(const void* array, std::int64_t index);
    const float* (*floatAt)(const void* array, std::int64_t index);
    float* (*writableFloatAt)(void* array, std::int64_t index);
    std::uint64_t (*instanceIdOf)(const void* variant);
    void* (*objectFromId)(std::uint64_t id);
    const void* (*findMethod)(const void* className, const void* method, std::int64_t hash);
    void (*callMethod)(const void* method, void* object, const void* const* arguments,
                       void* result);
    void* (*newObject)(const void* className);
    void (*setInstance)(void* object, const void* className, void* instance);
    void (*registerClass)(void* library, const void* name, const void* parent, const ClassInfo*);
    void (*registerMethod)(void* library, const void* className, const MethodInfo*);
    void (*unregisterClass)(void* library, const void* name);
};

/// Filled once, as Godot loads the extension.
inline Interface engine{};

}  // namespace riposte::godot
