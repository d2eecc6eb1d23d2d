#include "measure/attacks.h"

#include <algorithm>
#include <cmath>

#include "measure/words.h"

namespace riposte::measure {
namespace {

bool namesKick(std::string_view name) { return mentions(name, {"kick", "stomp"}); }
bool namesFist(std::string_view name) {
    return mentions(name, {"punch", "jab", "hook", "uppercut", "fist", "unarmed"});
}
bool namesBlade(std::string_view name) {
    return mentions(name, {"sword", "axe", "spear", "knife", "dagger", "slash", "slice", "chop",
                           "stab", "thrust"});
}

/// None where the name does not tell.
std::optional<bool> namesAttack(std::string_view name) {
    if (mentions(name, {"idle", "pose", "enter", "exit"})) return false;
    if (mentions(name, {"attack", "atk"})) return true;
    if (mentions(name, {"walk",   "run",   "running", "jog",   "sprint", "strafe", "swim",
                        "crouch", "roll",  "dodge",   "death", "die",    "hit",    "hurt",
                        "block",  "guard", "parry",   "dance", "cheer",  "sit",    "sitting",
                        "lie",    "spell", "shoot",   "throw", "reload", "draw",   "sheath"})) {
        return false;
    }
    if (namesKick(name) || namesFist(name) || namesBlade(name) ||
        mentions(name, {"melee", "strike", "swing", "combo"})) {
        return true;
    }
    if (mentions(name, {"jump", "fall", "land"})) return false;
    return {};
}

using Blows = std::vector<Blow>;

/// The highest of some measure over the blows, or 0.
template <class Measure>
double most(const Blows& blows, Measure measure) {
    double highest = 0;
    for (const Blow& blow : blows) highest = std::max(highest, measure(blow.strike));
    return highest;
}
double topScore(const Blows& blows) { return most(blows, scoreOf); }
double topSpeed(const Blows& blows) {
    return most(blows, [](const Strike& strike) { return strike.speed; });
}

Blows blowsOf(const Anatomy& anatomy, const Playback& playback, Means means, int side) {
    const std::optional<Limb>& limb = (means == Means::foot ? anatomy.legs : anatomy.arms)[side];
    if (!limb || anatomy.hips < 0) return {};
    const Point point = means == Means::blade ? limb->grip.tip() : limb->striker;
    Blows blows;
    for (const Strike& strike : findStrikes(playback.track(point))) {
        const int sample = playback.sampleAt(strike.furthest);
        blows.push_back({means, side, point, strike, playback.at(point, sample),
                         playback.at({anatomy.hips}, sample)});
    }
    return blows;
}

/// A step carries a foot forward too, but does not lift it towards the height of the hips.
Blows kicksOf(const Anatomy& anatomy, const Playback& playback, int side) {
    Blows blows = blowsOf(anatomy, playback, Means::foot, side);
    std::erase_if(blows, [&](const Blow& blow) {
        const double leg = anatomy.legs[side]->length;
        return blow.from.y - blow.landing.y > 0.55 * leg || blow.strike.reach < 0.6 * leg;
    });
    return blows;
}

bool overlap(const Strike& a, const Strike& b) { return a.from < b.to && b.from < a.to; }

/// The better side's blows, and the other's where they are nearly as good.
Blows ofBothSides(std::array<Blows, 2> sides) {
    if (topScore(sides[kLeft]) > topScore(sides[kRight])) std::swap(sides[kLeft], sides[kRight]);
    Blows blows = sides[0];
    for (const Blow& blow : sides[1]) {
        if (scoreOf(blow.strike) > 0.6 * topScore(sides[0])) blows.push_back(blow);
    }
    return blows;
}

/// The right hand's, and the left's if the model has a blade there that it swings by itself.
Blows cutsOf(const Anatomy& anatomy, const Playback& playback, int side) {
    Blows blows = blowsOf(anatomy, playback, Means::blade, side);
    const std::optional<Limb>& other = anatomy.arms[1 - side];
    if (!other || other->grip.blades.front().mesh < 0) return blows;
    const Blows own = blows;
    for (const Blow& blow : blowsOf(anatomy, playback, Means::blade, 1 - side)) {
        const int peak = playback.sampleAt(blow.strike.peak);
        const double apart = glm::distance(playback.at(other->striker, peak),
                                           playback.at(anatomy.arms[side]->striker, peak));
        // A second hand on the hilt swings with the first, but close by it or more slowly.
        const bool sharesHilt =
            (apart < other->length || blow.strike.speed < 0.8 * topSpeed(own)) &&
            std::any_of(own.begin(), own.end(),
                        [&](const Blow& one) { return overlap(one.strike, blow.strike); });
        if (!sharesHilt && scoreOf(blow.strike) > 0.5 * topScore(own)) blows.push_back(blow);
    }
    return blows;
}

Blows unsortedBlows(const Anatomy& anatomy, const Playback& playback, const Clip& clip) {
    const auto both = [&](Means means) {
        return std::array{blowsOf(anatomy, playback, means, kRight),
                          blowsOf(anatomy, playback, means, kLeft)};
    };
    const std::array<Blows, 2> fists = both(Means::fist);
    if (namesKick(clip.name)) return ofBothSides(both(Means::foot));
    if (!namesFist(clip.name) && !namesBlade(clip.name)) {
        Blows kicks =
            ofBothSides({kicksOf(anatomy, playback, kRight), kicksOf(anatomy, playback, kLeft)});
        if (topSpeed(kicks) > 0.7 * std::max(topSpeed(fists[kRight]), topSpeed(fists[kLeft]))) {
            return kicks;
        }
    }
    // The free arm swings for balance, so it must do much more to be taken for the sword arm.
    const bool leftLeads = topScore(fists[kLeft]) > 4 * topScore(fists[kRight]);
    const std::array<Blows, 2> blades = both(Means::blade);
    // With two hands on a hilt the left may move more, but the blade is still the right's.
    const bool rightCuts = leftLeads && swingsBlade(playback, clip, *anatomy.arms[kLeft]) &&
                           topScore(blades[kRight]) > 0.5 * topScore(blades[kLeft]);
    const int side = leftLeads && !rightCuts && !namesBlade(clip.name) ? kLeft : kRight;
    if (anatomy.arms[side] && swingsBlade(playback, clip, *anatomy.arms[side])) {
        return cutsOf(anatomy, playback, side);
    }
    return ofBothSides(fists);
}

/// Whether motion alone marks it as an attack: fast, far out, and from a body that is upright.
bool isForceful(const Character& character, const Anatomy& anatomy, const Playback& playback,
                const Blow& blow) {
    // In heights a second, by Means. A jogger's hand makes about 1.5, and a boxer's 4 or more.
    constexpr std::array kLeastSpeed = {6.0, 2.5, 1.6};
    const Strike& strike = blow.strike;
    // A performer with a prop holds back, as an animator does not.
    const bool holdsBack = playback.wanders() && blow.means != Means::foot;
    const double least = kLeastSpeed[static_cast<int>(blow.means)] * (holdsBack ? 0.55 : 1);
    if (strike.speed < least * character.height()) return false;
    if (blow.means == Means::foot && playback.wanders()) return true;
    const auto uprightness = [&](int sample) {
        const Vector spine =
            playback.at({anatomy.head}, sample) - playback.at({anatomy.hips}, sample);
        return spine.y / std::max(glm::length(spine), 1e-9);
    };
    // Nor does it end in a fall or a roll.
    constexpr double kAftermath = 1;  // s
    const int first = playback.sampleAt(strike.from),
              last = playback.sampleAt(strike.to + kAftermath);
    for (int i = first; i <= last; ++i) {
        if (uprightness(i) < (i == first || i == last ? 0.5 : -0.3)) return false;
    }
    const Limb& limb = *(blow.means == Means::foot ? anatomy.legs : anatomy.arms)[blow.side];
    const double blade = blow.means == Means::blade ? limb.grip.blades.front().to : 0;
    return strike.advance > 0.5 * limb.length && strike.reach > 0.9 * limb.length + 0.6 * blade;
}

/// Whether the character stands throughout, and does little but breathe.
bool standsStill(const Character& character, const Anatomy& anatomy, const Playback& playback) {
    if (anatomy.head < 0 || playback.samples() < Playback::kRate / 2) return false;
    const double height = character.height();
    const double lowest = character.rest[anatomy.head].at.y - 0.1 * height;
    if (playback.at({anatomy.head}, 0).y < lowest) return false;
    std::vector<Point> points = {{anatomy.head}};
    for (const auto& limbs : {anatomy.arms, anatomy.legs}) {
        for (const std::optional<Limb>& limb : limbs) {
            if (limb) points.push_back(limb->striker);
        }
    }
    double furthest = 0;
    for (const Point& point : points) {
        for (int i = 0; i < playback.samples(); ++i) {
            furthest =
                std::max(furthest, glm::distance(playback.at(point, i), playback.at(point, 0)));
        }
    }
    return furthest > 0.001 * height && furthest < 0.05 * height;
}

/// "Idle" is plainer than "Sword_Idle" or "Sit_Floor_Idle".
int plainestIdle(const std::vector<Clip>& clips) {
    const auto wordCount = [&](int clip) {
        const std::vector<std::string> words = wordsOf(clips[clip].name);
        return std::ssize(words) - std::count(words.begin(), words.end(), "loop");
    };
    int idle = -1;
    for (int clip = 0; clip < std::ssize(clips); ++clip) {
        if (!mentions(clips[clip].name, {"idle"}) || !(clipLength(clips[clip]) > 0)) continue;
        if (idle < 0 || wordCount(clip) < wordCount(idle)) idle = clip;
    }
    return idle;
}

}  // namespace

bool swingsBlade(const Playback& playback, const Clip& clip, const Limb& arm) {
    if (namesBlade(clip.name)) return true;
    if (namesFist(clip.name) || namesKick(clip.name)) return false;
    // In a cut or a thrust the tip gets well ahead of the hand. In a punch it lies across.
    const Track hand = playback.track(arm.striker), tip = playback.track(arm.grip.tip());
    const std::vector<Strike> strikes = findStrikes(hand);
    double votes = 0;
    for (const Strike& strike : strikes) {
        double lead = 0;
        const int last = playback.sampleAt(strike.to);
        for (int i = playback.sampleAt(strike.from); i <= last; ++i) {
            lead = std::max(lead, reachAt(tip, i) - strike.reach);
        }
        votes += lead > 0.45 * arm.grip.blades.front().to ? scoreOf(strike) : -scoreOf(strike);
    }
    return votes >= 0;
}

std::vector<Blow> findBlows(const Anatomy& anatomy, const Playback& playback, const Clip& clip) {
    Blows blows = unsortedBlows(anatomy, playback, clip);
    std::stable_sort(blows.begin(), blows.end(),
                     [](const Blow& a, const Blow& b) { return a.strike.from < b.strike.from; });
    return blows;
}

Repertoire findRepertoire(const Character& character, const Anatomy& anatomy,
                          const std::function<void(double done)>& onProgress) {
    const std::vector<Clip>& clips = character.model.clips;
    Repertoire repertoire;
    repertoire.idle = plainestIdle(clips);
    for (int index = 0; index < std::ssize(clips); ++index) {
        if (onProgress) onProgress(index / static_cast<double>(clips.size()));
        const Clip& clip = clips[index];
        const std::optional<bool> named = namesAttack(clip.name);
        if (!named.value_or(true)) continue;
        const Result<Playback> playback = Playback::of(character, anatomy, clip);
        if (!playback) continue;
        Blows blows = findBlows(anatomy, *playback, clip);
        if (!named) {
            std::erase_if(blows, [&](const Blow& blow) {
                return !isForceful(character, anatomy, *playback, blow);
            });
        }
        if (!blows.empty()) {
            repertoire.attacks.push_back(
                {index, playback->rootMotion(), playback->wanders(), std::move(blows)});
        } else if (repertoire.idle < 0 && standsStill(character, anatomy, *playback)) {
            repertoire.idle = index;
        }
    }
    return repertoire;
}

}  // namespace riposte::measure
