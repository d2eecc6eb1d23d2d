#include <gtest/gtest.h>

#include "bots/link.h"
#include "combat/snapshot/wire.h"
#include "net/wire/channel.h"
#include "net/wire/delta.h"

namespace riposte::net {
namespace {

Bytes noise(bots::Dice& dice, double longest) {
    Bytes bytes(static_cast<std::size_t>(dice.between(0, longest)));
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(dice.between(0, 256));
    return bytes;
}

TEST(Bits, AreAsOnPaper) {
    BitWriter io;
    const int zero = 0, five = 5;
    whole(io, zero, 9);  // 0
    whole(io, five, 9);  // 6 is 110 in binary: 1 1 0 for its width, then 0 1.
    EXPECT_EQ(io.bytes, Bytes{std::byte{0b100110}});

    BitReader back(io.bytes);
    int first = -1, second = -1;
    whole(back, first, 4);
    EXPECT_TRUE(back.ok() && first == 0);
    whole(back, second, 4);
    EXPECT_TRUE(!back.ok() && second == 0);
}

TEST(Channel, DeliversEachMessageOnceAndInOrderThroughAThirdLost) {
    const bots::LinkDef awful{0.2, 0.08, 0.33};
    bots::Link there(awful), back(awful);
    Channel sender({1 << 20, 2, false}, 0), receiver({1 << 20, 2, true}, 0);
    bots::Dice dice(7);
    std::vector<Bytes> sent, received;
    for (int frame = 0; frame < 1500; ++frame) {
        const double now = frame / 60.0;
        if (frame < 600)
            sender.send(sent.emplace_back(noise(dice, frame % 100 == 0 ? 100'000 : 2000)));
        std::vector<Bytes> out, acknowledgements;
        sender.flush(now, out);
        receiver.flush(now, acknowledgements);
        for (const Bytes& datagram : out) there.send(now, datagram);
        for (const Bytes& datagram : acknowledgements) back.send(now, datagram);
        there.deliver(now,
                      [&](auto& bytes) { ASSERT_FALSE(receiver.receive(now, bytes, received)); });
        back.deliver(now, [&](auto& bytes) { ASSERT_FALSE(sender.receive(now, bytes, received)); });
    }
    EXPECT_TRUE(received == sent) << received.size() << " of " << sent.size();
}

TEST(Channel, NamesAnotherProtocolVersion) {
    Bytes datagram{std::byte{2}, {}, {}, {}, {}};
    detail::snapshot::store(&datagram[1], static_cast<std::uint32_t>(
                                              detail::snapshot::checksumOf({datagram.data(), 1})));
    std::vector<Bytes> messages;
    const Fault fault = Channel({100, 1, true}, 0).receive(0, datagram, messages);
    EXPECT_EQ(fault.cause, Cause::version);
    EXPECT_EQ(fault.message, "protocol version 2 came where version 1 is spoken");
}

TEST(Delta, GivesTheBytesBackAndIsShortForASmallEdit) {
    bots::Dice dice(3);
    for (int round = 0; round < 200; ++round) {
        const Bytes before = noise(dice, 1500);
        const Bytes inserted = noise(dice, 10);
        Bytes after = before;
        after.insert(after.begin() + std::ssize(before) / 3, inserted.begin(), inserted.end());
        const Bytes delta = deltaOf(before, after);
        EXPECT_EQ(withDelta(before, delta), after);
        EXPECT_LT(delta.size(), inserted.size() + 30);
        EXPECT_EQ(withDelta({}, deltaOf({}, after)), after);
        EXPECT_EQ(withDelta(before, deltaOf(before, {})), Bytes());
    }
}

}  // namespace
}  // namespace riposte::net
