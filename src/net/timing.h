// The margins that a client keeps, and that the server therefore allows. All are seconds.
#pragma once

namespace riposte::net {

/// How often a chunk is sent before any loss is known. Commands are small, and snapshots are not.
inline constexpr int kCopiesUp = 4;
inline constexpr int kCopiesDown = 2;

/// By which a command's first copy comes early, so that a later one still comes in time.
inline constexpr double kInputMargin = 0.04;
/// And by which a snapshot's first copy comes before it is drawn.
inline constexpr double kSnapshotMargin = 0.025;
/// A longer frame is a hitch, and is not planned for.
inline constexpr double kSlowestFrame = 0.05;
/// The furthest that a client runs past its last snapshot.
inline constexpr double kLongestLead = 1.5;

}  // namespace riposte::net
