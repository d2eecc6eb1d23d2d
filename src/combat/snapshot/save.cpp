#include "combat/snapshot/world.h"

namespace riposte {

using namespace detail::snapshot;

std::size_t World::snapshotSize() const {
    Writer<false> measure(*sim_->catalog, *sim_);
    transferWorld(measure, sim_->log.hash);
    return kHeaderSize + measure.size();
}

Result<std::size_t> World::save(std::span<std::byte> buffer) const {
    const std::size_t size = snapshotSize();
    if (buffer.size() < size) {
        return Status{ErrorCode::limit, "the snapshot needs " + std::to_string(size) +
                                            " bytes, but the buffer has " +
                                            std::to_string(buffer.size())};
    }
    std::byte* header = buffer.data();
    Writer<true> writer(*sim_->catalog, *sim_, header + kHeaderSize);
    transferWorld(writer, sim_->log.hash);
    std::memcpy(header, kMagic.data(), kMagic.size());
    store(header + kVersionAt, kVersion);
    store<std::uint64_t>(header + kLengthAt, size);
    store(header + kFingerprintAt, sim_->catalog->fingerprint);
    store(header + kChecksumAt, checksumOf(buffer.first(size).subspan(kFingerprintAt)));
    return size;
}

}  // namespace riposte
