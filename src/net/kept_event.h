#pragma once

#include <array>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "riposte/events.h"

namespace riposte::net {

inline constexpr std::array kEventTexts{
    &Event::action,  &Event::weapon,   &Event::slot,     &Event::hitboxes, &Event::damageRow,
    &Event::hurtbox, &Event::bone,     &Event::profile,  &Event::surface,  &Event::shake,
    &Event::message, &Event::actorKey, &Event::targetKey};

/// An event whose text and data last as long as it or any copy does.
struct KeptEvent : Event {
    KeptEvent() = default;
    explicit KeptEvent(const Event& event) : Event(event) {
        for (const auto field : kEventTexts) this->*field = keep(this->*field);
        keepData({data.begin(), data.end()});
    }

    std::string_view keep(std::string_view text) {
        return text.empty() ? std::string_view() : storage().texts.emplace_back(text);
    }
    void keepData(std::vector<DataEntry> entries) {
        for (DataEntry& entry : entries) {
            entry.key = keep(entry.key);
            if (auto* text = std::get_if<std::string_view>(&entry.value)) *text = keep(*text);
        }
        data = {};
        if (!entries.empty()) data = storage().data = std::move(entries);
    }

private:
    struct Storage {
        std::deque<std::string> texts;
        std::vector<DataEntry> data;
    };

    Storage& storage() { return *(storage_ ? storage_ : storage_ = std::make_shared<Storage>()); }

    std::shared_ptr<Storage> storage_;
};

inline bool isBlow(EventKind kind) { return kind >= EventKind::hit && kind <= EventKind::dodged; }

}  // namespace riposte::net
