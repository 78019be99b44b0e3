#include "engines/stencil/layer.hpp"

#include <cstring>

namespace wc::steps {
namespace {

// The vector that holds a plane, its alignment, and the totals that are kept for it.
constexpr double kPlaneOverhead = 512;

}  // namespace

void Layer::read(const ExactRing& /*ring*/, int64_t index, Integer& value) const {
  size_t used = planes.size();
  while (used > 0 && values<uint64_t>(used - 1)[index] == 0) --used;
  if (used > 0)
    return join_limbs(value, used, limb_bits, [&](size_t k) { return values<uint64_t>(k)[index]; });
  if (value != 0) value = 0;
}

void Layer::write(const ModularRing& ring, int64_t index, uint64_t value) {
  if (ring.modulus.fits_32_bits()) {
    reinterpret_cast<uint32_t*>(planes[0].data())[index] = static_cast<uint32_t>(value);
  } else {
    reinterpret_cast<uint64_t*>(planes[0].data())[index] = value;
  }
}

void Layer::add_plane(size_t bytes, Context& context) {
  context.resize(lease, lease.bytes() + static_cast<double>(bytes) + kPlaneOverhead,
                 planes.empty() ? "a layer of counts" : "exact counts this long (--mod keeps them short)");
  std::memset(planes.emplace_back(bytes).data(), 0, bytes);
}

Layer Layer::copy(Context& context) const {
  Layer twin{
      time, phase, limb_bits, {}, runs, times, context.reserve(lease.bytes(), "a saved layer of counts")};
  for (const Plane& plane : planes) {
    std::memcpy(twin.planes.emplace_back(plane.size()).data(), plane.data(), plane.size());
  }
  return twin;
}

void Layer::confine(const Runs& new_runs, Span new_times, int64_t bytes) {
  Runs dropped;
  for (const Span run : runs) {
    int64_t next = run.lo;
    for_each_part(new_runs, run, [&](Span kept) {
      if (next < kept.lo) dropped.push_back({next, kept.lo - 1});
      next = kept.hi + 1;
    });
    if (next <= run.hi) dropped.push_back({next, run.hi});
  }
  for (Plane& plane : planes) {
    for (const Span run : dropped) std::memset(plane.data() + run.lo * bytes, 0, run.size() * bytes);
  }
  runs = new_runs;
  times = new_times;
}

}  // namespace wc::steps
