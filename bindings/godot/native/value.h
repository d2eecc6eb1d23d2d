// Godot's Variant and StringName, owned by C++.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "interface.h"
#include "riposte/math.h"

namespace riposte::godot {

class Name {
public:
    explicit Name(const char* text) { engine.newName(static_cast<void*>(&data_), text); }
    Name(const Name&) = delete;
    Name& operator=(const Name&) = delete;
    ~Name() { engine.destructor(Type::stringName)(static_cast<void*>(&data_)); }

private:
    void* data_ = nullptr;
};

/// Reading one as a type that it does not have gives that type's zero.
class Value {
public:
    Value() = default;
    Value(bool flag);
    Value(int number);
    Value(double number);
    Value(std::string_view text);
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const char* text) : Value(std::string_view(text)) {}
    Value(Vec3 vector);
    Value(Position position);
    Value(const Value& other) { engine.copy(this, &other); }
    Value(Value&& other) noexcept : data_(std::exchange(other.data_, {})) {}
    Value& operator=(Value other) noexcept {
        std::swap(data_, other.data_);
        return *this;
    }
    ~Value() { engine.destroy(this); }

    static Value array();
    static Value dictionary(std::initializer_list<std::pair<const char*, Value>> entries = {});
    static Value packed(std::span<const float> numbers);

    [[nodiscard]] Type type() const { return engine.typeOf(this); }
    [[nodiscard]] bool isNull() const { return type() == Type::nil; }
    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] float real() const { return static_cast<float>(number()); }
    [[nodiscard]] int integer() const;
    /// Of a String or a StringName.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Vec3 vector() const;
    [[nodiscard]] Position position() const;
    /// Of an array: [Quaternion, translation, scale].
    [[nodiscard]] Transform transform() const;
    [[nodiscard]] std::string bytes() const;
    [[nodiscard]] std::vector<float> floats() const;
    [[nodiscard]] std::vector<Value> items() const;
    [[nodiscard]] std::vector<std::string> texts() const;

    /// Null where there is no such key.
    Value operator[](const Value& key) const;
    void set(const Value& key, const Value& value);
    void append(const Value& item) { call("append", {item}); }
    /// Null if the call fails.
    Value call(const char* method, std::initializer_list<Value> arguments = {}) const;

private:
    static Value empty(Type type);
    template <class T>
    [[nodiscard]] T as(Type expected) const;

    /// The size in a build of Godot with single-precision vectors. All zeros is null.
    std::array<std::uint64_t, 3> data_{};
};

}  // namespace riposte::godot
