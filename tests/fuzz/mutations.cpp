#include "fuzz/mutations.h"

#include <algorithm>
#include <cstring>

namespace riposte::fuzz {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kItemStarts = "{[,\n";

struct Stretch {
    std::size_t from = 0;
    std::size_t size = 0;
};

/// Just after some one of `marks`, or the end.
std::size_t afterAny(std::string_view text, std::string_view marks, Dice& dice) {
    return std::min(text.find_first_of(marks, dice.below(text.size() + 1)), text.size() - 1) + 1;
}

/// From `from` to the comma, bracket or line end that closes what starts there.
Stretch itemAt(std::string_view text, std::size_t from) {
    std::size_t to = from;
    for (int depth = 0; to < text.size(); ++to) {
        const char c = text[to];
        if (c == '{' || c == '[') ++depth;
        if ((c == '}' || c == ']') && --depth < 0) break;
        if (depth == 0 && (c == ',' || c == '\n' || c == '\0')) break;
    }
    return {from, to - from};
}

Stretch anyQuoted(std::string_view text, Dice& dice) {
    std::size_t from = afterAny(text, "\"", dice);
    if (std::count(text.begin(), text.begin() + from, '"') % 2 == 0)
        from = std::min(text.find('"', from), text.size() - 1) + 1;
    return {from, std::min(text.find('"', from), text.size()) - from};
}

void changeNumber(std::string& text, Dice& dice) {
    constexpr std::string_view kParts = "0123456789.-";
    const std::size_t digit = afterAny(text, kDigits, dice) - 1;
    const std::size_t from = text.find_last_not_of(kParts, digit) + 1;
    const std::size_t size = std::min(text.find_first_not_of(kParts, from), text.size()) - from;
    const double old = std::strtod(text.substr(from, size).c_str(), nullptr);
    const double odd = kOddNumbers[dice.below(kOddNumbers.size())];
    const auto power = static_cast<double>(std::uint64_t{1} << dice.below(33));
    const std::array values{odd,
                            odd,
                            -odd,
                            old + 1,
                            old - 1,
                            old * 2,
                            old / 2,
                            -old,
                            power,
                            power - 1,
                            static_cast<double>(dice.below(20)),
                            dice.between(0, 1)};
    std::array<char, 32> written{};
    std::snprintf(written.data(), written.size(), "%.10g", values[dice.below(values.size())]);
    text.replace(from, size, written.data());
}

/// Gives a key the value that the donor has for it, or failing that any value.
void borrowValue(std::string& text, std::string_view donor, Dice& dice) {
    constexpr std::size_t kKeyEnd = 5;
    const Stretch mine = itemAt(text, afterAny(text, "=:", dice));
    const std::size_t size = std::min(mine.from, kKeyEnd);
    const std::size_t same =
        donor.find(text.substr(mine.from - size, size), dice.below(donor.size()));
    const Stretch theirs =
        itemAt(donor, same == std::string_view::npos ? afterAny(donor, "=:", dice) : same + size);
    text.replace(mine.from, mine.size, donor.substr(theirs.from, theirs.size));
}

void insertItem(std::string& text, std::string_view donor, Dice& dice) {
    const Stretch theirs = itemAt(donor, afterAny(donor, kItemStarts, dice));
    const bool line = donor[theirs.from - 1] == '\n';
    const std::string item =
        std::string(donor.substr(theirs.from, theirs.size)) + (line ? '\n' : ',');
    text.insert(afterAny(text, line ? "\n" : "{[,", dice), item);
}

/// The first place from `at` on that seems to hold such a number, going by its highest byte.
template <class Number>
std::size_t nextLikely(const std::vector<std::byte>& bytes, std::size_t at) {
    for (std::size_t i = at; i + sizeof(Number) <= bytes.size(); ++i) {
        Number value{};
        std::memcpy(&value, &bytes[i], sizeof value);
        const bool isTicks = std::is_integral_v<Number>;
        const double size = std::abs(static_cast<double>(value)) / (isTicks ? kTicksPerSecond : 1);
        if (size > 0.01 && size < (isTicks ? 3 : 400)) return i;
    }
    return at;
}

template <class Number>
void overwrite(std::vector<std::byte>& bytes, std::size_t at, Number value) {
    std::memcpy(&bytes[at], &value, std::min(sizeof value, bytes.size() - at));
}

template <class Number>
void overwriteField(std::vector<std::byte>& bytes, std::size_t at, Number value, bool aimed) {
    overwrite(bytes, aimed ? nextLikely<Number>(bytes, at) : at, value);
}

}  // namespace

void mutateText(std::string& text, std::string_view donor, Dice& dice) {
    if (text.empty()) text = donor;
    const std::string before = text;
    const std::string_view source = dice.oneIn(2) ? donor : before;
    const Stretch item = itemAt(text, afterAny(text, kItemStarts, dice));
    switch (dice.below(10)) {
        case 0: text.erase(item.from, item.size + 1); break;
        case 1: text.insert(item.from, before, item.from, item.size + 1); break;
        case 2:
        case 3: insertItem(text, source, dice); break;
        case 4: borrowValue(text, source, dice); break;
        case 5: {
            const Stretch mine = anyQuoted(text, dice);
            const Stretch theirs = anyQuoted(source, dice);
            text.replace(mine.from, mine.size, source.substr(theirs.from, theirs.size));
            break;
        }
        default: changeNumber(text, dice);
    }
}

void mutateChoices(std::string& input, std::string_view donor, Dice& dice) {
    const std::size_t at = dice.below(input.size() + 1);
    const std::size_t size = 1 + dice.below(24);
    switch (dice.below(4)) {
        case 0: input.erase(at, size); break;
        case 1: input.insert(at, donor.substr(dice.below(donor.size()), size)); break;
        case 2: input.replace(at, 1, 1, static_cast<char>(dice.next())); break;
        default:
            for (std::size_t i = 0; i < size; ++i)
                input.insert(at, 1, static_cast<char>(dice.next()));
    }
}

Inputs randomChoices(std::size_t bytesEach) {
    Inputs inputs(256, std::string(bytesEach, '\0'));
    Dice dice(bytesEach);
    for (std::string& input : inputs) {
        for (char& byte : input) byte = static_cast<char>(dice.next());
    }
    return inputs;
}

void corruptFields(std::vector<std::byte>& bytes, Choices& choose) {
    if (bytes.empty()) return;
    const std::size_t at = choose.below(bytes.size());
    const auto old = static_cast<std::uint8_t>(bytes[at]);
    const std::size_t size = std::min(bytes.size() - at, 1 + choose.below(128));
    const auto first = bytes.begin() + static_cast<std::ptrdiff_t>(at);
    const std::vector<std::byte> run(first, first + static_cast<std::ptrdiff_t>(size));
    const bool aimed = !choose.oneIn(3);
    switch (choose.below(12)) {
        case 0: return overwrite(bytes, at, choose.byte());
        case 1: return overwrite(bytes, at, static_cast<std::uint8_t>(old + 1));
        case 2: return overwrite(bytes, at, static_cast<std::uint8_t>(old - 1));
        case 3: return overwrite(bytes, at, static_cast<std::uint8_t>(old ^ 1U << choose.upTo(7)));
        case 4: return overwriteField(bytes, at, choose.odd(), aimed);
        case 5: return overwriteField(bytes, at, narrowed(choose.odd()), aimed);
        case 6: return overwriteField(bytes, at, choose.whole(62), aimed);
        case 7: return overwriteField(bytes, at, -choose.whole(62), aimed);
        case 8: return overwrite(bytes, at, static_cast<std::uint32_t>(choose.whole(32)));
        case 9:
            std::memcpy(&bytes[choose.below(bytes.size() - size + 1)], run.data(),
                        std::min<std::size_t>(size, 8));
            return;
        case 10: bytes.erase(first, first + std::ssize(run)); return;
        default: bytes.insert(first, run.begin(), run.end());
    }
}

}  // namespace riposte::fuzz
