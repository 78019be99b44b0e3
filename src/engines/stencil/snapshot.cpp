#include "engines/stencil/snapshot.hpp"

#include <cstring>

namespace wc::stencil {
namespace {

// The vector that holds a plane, its alignment, and the totals that are kept for it.
constexpr double kPlaneOverhead = 1024;

Plane copy_of(const Plane& plane) {
  Plane twin(plane.size());
  std::ranges::copy(plane, twin.data());
  return twin;
}

}  // namespace

void Snapshot::read(const ExactRing& /*ring*/, int64_t index, Integer& value) const {
  const auto limb = [&](size_t k) { return reinterpret_cast<const uint64_t*>(planes[k].data())[index]; };
  size_t used = planes.size();
  while (used > 0 && limb(used - 1) == 0) --used;
  if (used > 0) return join_limbs(value, used, limb_bits, limb);
  if (value != 0) value = 0;
}

Plane Snapshot::new_plane(size_t bytes, Context& context) {
  context.resize(lease, lease.bytes() + static_cast<double>(bytes) + kPlaneOverhead,
                 planes.empty() || limb_bits == 0 ? "the counts of one step"
                                                  : "exact counts this long (--mod keeps them short)");
  constexpr size_t kBytesBetweenPolls = 1 << 26;
  Plane plane(bytes);
  for (size_t done = 0; done < bytes; done += kBytesBetweenPolls, context.poll())
    std::memset(plane.data() + done, 0, std::min(kBytesBetweenPolls, bytes - done));
  return plane;
}

Snapshot Snapshot::copy(Context& context) const {
  Snapshot twin{time, phase, limb_bits, {},
                {},   runs,  times,     context.reserve(lease.bytes(), "the saved counts of a step")};
  twin.waiting = copy_of(waiting);
  for (const Plane& plane : planes) twin.planes.push_back(copy_of(plane));
  return twin;
}

void Snapshot::confine(const Runs& new_runs, Span new_times, int64_t bytes, int64_t pitch) {
  Runs dropped;
  for (const Span run : runs) {
    int64_t next = run.lo;
    for_each_part(new_runs, run, [&](Span kept) {
      if (next < kept.lo) dropped.push_back({next, kept.lo - 1});
      next = kept.hi + 1;
    });
    if (next <= run.hi) dropped.push_back({next, run.hi});
  }
  const auto clear = [&](Plane& plane) {
    for (int64_t sheet = 0; sheet < std::ssize(plane); sheet += pitch * bytes) {
      for (const Span run : dropped)
        std::memset(plane.data() + sheet + run.lo * bytes, 0, run.size() * bytes);
    }
  };
  std::ranges::for_each(planes, clear);
  clear(waiting);
  runs = new_runs;
  times = new_times;
}

}  // namespace wc::stencil
