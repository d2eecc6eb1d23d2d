#include "value.h"

#include <algorithm>

namespace riposte::godot {
namespace {

/// A String or a packed array outside any Variant.
class Bare {
public:
    explicit Bare(Type type) : type_(type) {}
    Bare(Type type, const Value& from) : type_(type) { engine.unwrapper(type)(data(), &from); }
    Bare(const Bare&) = delete;
    Bare& operator=(const Bare&) = delete;
    ~Bare() { engine.destructor(type_)(data()); }
    void* data() { return data_.data(); }

private:
    Type type_;
    std::array<std::uint64_t, 2> data_{};
};

}  // namespace

Value::Value(bool flag) { engine.wrapper(Type::boolean)(this, &flag); }

Value::Value(int number) {
    const std::int64_t wide = number;
    engine.wrapper(Type::integer)(this, &wide);
}

Value::Value(double number) { engine.wrapper(Type::real)(this, &number); }

Value::Value(std::string_view text) {
    Bare string(Type::string);
    if (!text.empty()) engine.newString(string.data(), text.data(), std::ssize(text));
    engine.wrapper(Type::string)(this, string.data());
}

Value::Value(Vec3 vector) { engine.wrapper(Type::vector3)(this, &vector); }

Value::Value(Position position)
    : Value(Vec3{static_cast<float>(position.x), static_cast<float>(position.y),
                 static_cast<float>(position.z)}) {}

Value Value::empty(Type type) {
    Value made;
    CallError error;
    engine.construct(type, &made, nullptr, 0, &error);
    return made;
}

Value Value::array() { return empty(Type::array); }

Value Value::dictionary(std::initializer_list<std::pair<const char*, Value>> entries) {
    Value made = empty(Type::dictionary);
    for (const auto& [key, value] : entries) made.set(key, value);
    return made;
}

Value Value::packed(std::span<const float> numbers) {
    Value sized = empty(Type::floats);
    if (numbers.empty()) return sized;
    sized.call("resize", {static_cast<int>(numbers.size())});
    Bare array(Type::floats, sized);
    std::ranges::copy(numbers, engine.writableFloatAt(array.data(), 0));
    Value made;
    engine.wrapper(Type::floats)(&made, array.data());
    return made;
}

template <class T>
T Value::as(Type expected) const {
    T value{};
    if (type() == expected) engine.unwrapper(expected)(&value, this);
    return value;
}

bool Value::flag() const { return as<bool>(Type::boolean); }

double Value::number() const {
    return type() == Type::integer ? static_cast<double>(as<std::int64_t>(Type::integer))
                                   : as<double>(Type::real);
}

int Value::integer() const { return static_cast<int>(as<std::int64_t>(Type::integer)); }

std::string Value::text() const {
    if (type() != Type::string && type() != Type::stringName) return {};
    Bare string(Type::string, *this);
    std::string utf8(engine.stringToUtf8(string.data(), nullptr, 0), '\0');
    engine.stringToUtf8(string.data(), utf8.data(), std::ssize(utf8));
    return utf8;
}

Vec3 Value::vector() const { return as<Vec3>(Type::vector3); }

Position Value::position() const {
    const Vec3 at = vector();
    return {at.x, at.y, at.z};
}

Transform Value::transform() const {
    const Value& parts = *this;
    return {parts[0].as<Quat>(Type::quaternion), parts[1].vector(), parts[2].vector()};
}

std::string Value::bytes() const {
    const int size = type() == Type::bytes ? call("size").integer() : 0;
    if (size <= 0) return {};
    Bare array(Type::bytes, *this);
    const std::uint8_t* first = engine.byteAt(array.data(), 0);
    return {first, first + size};
}

std::vector<float> Value::floats() const {
    const int size = type() == Type::floats ? call("size").integer() : 0;
    if (size <= 0) return {};
    Bare array(Type::floats, *this);
    const float* first = engine.floatAt(array.data(), 0);
    return {first, first + size};
}

std::vector<Value> Value::items() const {
    std::vector<Value> all(call("size").integer());
    for (int i = 0; i < std::ssize(all); ++i) all[i] = (*this)[i];
    return all;
}

std::vector<std::string> Value::texts() const {
    std::vector<std::string> all;
    for (const Value& item : items()) all.push_back(item.text());
    return all;
}

Value Value::operator[](const Value& key) const {
    Value found;
    std::uint8_t valid = 0;
    engine.get(this, &key, &found, &valid);
    if (valid == 0) return {};
    return found;
}

void Value::set(const Value& key, const Value& value) {
    std::uint8_t valid = 0;
    engine.set(this, &key, &value, &valid);
}

Value Value::call(const char* method, std::initializer_list<Value> arguments) const {
    std::vector<const void*> pointers;
    for (const Value& argument : arguments) pointers.push_back(&argument);
    const Name name(method);
    Value result;
    CallError error;
    engine.call(this, &name, pointers.data(), std::ssize(pointers), &result, &error);
    return result;
}

}  // namespace riposte::godot
