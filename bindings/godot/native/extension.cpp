// The entry point: finds Godot's functions, and registers RiposteNative.
#include <exception>

#include "fight.h"

namespace riposte::godot {
namespace {

constexpr const char* kClassName = "RiposteNative";
constexpr const char* kParentName = "RefCounted";
constexpr std::int32_t kSceneLevel = 2;
constexpr std::uint32_t kNormalMethodWithAnyArguments = 1 | 16;
constexpr std::uint32_t kNullMeansAnyType = 1U << 17;

bool findFunctions(FindFunction lookUp) {
    bool all = true;
    const auto find = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(lookUp(name));
        all = all && function != nullptr;
    };
    Interface& e = engine;
    find(e.copy, "variant_new_copy");
    find(e.destroy, "variant_destroy");
    find(e.typeOf, "variant_get_type");
    find(e.construct, "variant_construct");
    find(e.call, "variant_call");
    find(e.get, "variant_get");
    find(e.set, "variant_set");
    find(e.wrapper, "get_variant_from_type_constructor");
    find(e.unwrapper, "get_variant_to_type_constructor");
    find(e.destructor, "variant_get_ptr_destructor");
    find(e.newString, "string_new_with_utf8_chars_and_len2");
    find(e.stringToUtf8, "string_to_utf8_chars");
    find(e.newName, "string_name_new_with_utf8_chars");
    find(e.byteAt, "packed_byte_array_operator_index_const");
    find(e.floatAt, "packed_float32_array_operator_index_const");
    find(e.writableFloatAt, "packed_float32_array_operator_index");
    find(e.instanceIdOf, "variant_get_object_instance_id");
    find(e.objectFromId, "object_get_instance_from_id");
    find(e.findMethod, "classdb_get_method_bind");
    find(e.callMethod, "object_method_bind_ptrcall");
    find(e.newObject, "classdb_construct_object2");
    find(e.setInstance, "object_set_instance");
    find(e.registerClass, "classdb_register_extension_class5");
    find(e.registerMethod, "classdb_register_extension_class_method");
    find(e.unregisterClass, "classdb_unregister_extension_class");
    return all;
}

void* create(void* /*context*/, std::uint8_t notify) {
    const Name name(kClassName);
    const Name parent(kParentName);
    void* object = engine.newObject(&parent);
    engine.setInstance(object, &name, new Fight);
    if (notify != 0) {
        const Name owner("Object");
        const Name method("notification");
        const std::int64_t postInitialize = 0;
        const bool reversed = false;
        const std::array<const void*, 2> arguments{&postInitialize, &reversed};
        engine.callMethod(engine.findMethod(&owner, &method, 4023243586), object, arguments.data(),
                          nullptr);
    }
    return object;
}

void destroy(void* /*context*/, void* instance) { delete static_cast<Fight*>(instance); }

void call(void* context, void* instance, const void* const* arguments, std::int64_t count,
          void* result, CallError* /*error*/) {
    Fight& fight = *static_cast<Fight*>(instance);
    try {  // Nothing may unwind into Godot, which is built without exceptions.
        Result<Value> answer = static_cast<const Method*>(context)->call(
            fight, Arguments({arguments, static_cast<std::size_t>(count)}));
        if (answer) {
            *static_cast<Value*>(result) = std::move(*answer);
        } else {
            fight.error = answer.status().message;
        }
    } catch (const std::exception& failure) {
        fight.error = failure.what();
    }
}

void initialize(void* library, std::int32_t level) {
    if (level != kSceneLevel) return;
    const Name name(kClassName);
    const Name parent(kParentName);
    const ClassInfo info{.create = create, .destroy = destroy};
    engine.registerClass(library, &name, &parent, &info);

    const Name none("");
    const void* const emptyString = nullptr;
    const PropertyInfo anything{.name = &none,
                                .className = &none,
                                .hintText = static_cast<const void*>(&emptyString),
                                .usage = kNullMeansAnyType};
    for (const Method& method : methods()) {
        const Name methodName(method.name);
        const MethodInfo entry{.name = &methodName,
                               .context = &method,
                               .call = call,
                               .flags = kNormalMethodWithAnyArguments,
                               .hasResult = 1,
                               .result = &anything};
        engine.registerMethod(library, &name, &entry);
    }
}

void deinitialize(void* library, std::int32_t level) {
    if (level != kSceneLevel) return;
    const Name name(kClassName);
    engine.unregisterClass(library, &name);
}

}  // namespace

#ifdef _WIN32
#define RIPOSTE_GODOT_EXPORT __declspec(dllexport)
#else
#define RIPOSTE_GODOT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" RIPOSTE_GODOT_EXPORT std::uint8_t riposteGodotEntry(FindFunction lookUp, void* library,
                                                               Initialization* initialization) {
    if (!findFunctions(lookUp)) return 0;
    *initialization = {kSceneLevel, library, initialize, deinitialize};
    return 1;
}

}  // namespace riposte::godot
