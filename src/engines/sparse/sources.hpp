// Inclusion-exclusion by the first closed cell that a route meets, written as a sum over sources.
//
// The start is a source of strength 1, and sends a multinomial number of routes to each point. A point that
// blocks is a source too, with minus the routes that reach it, which cancels them from there on. A wall is
// a mirror: each source has an image behind it, of the opposite strength, which cancels the routes that
// cross.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/workers.hpp"
#include "engines/sparse/course.hpp"
#include "engines/sparse/job.hpp"

namespace wc::sparse {

template <class Value, class Coordinate = int64_t>
struct Source {
  Coordinate row;
  Coordinate col;
  Coordinate z;
  Value strength;

  [[nodiscard]] Cell way_to(Cell point) const { return point - Cell{row, col, z}; }
};

/// The routes that reach each target of the course, multiplicities aside. `seconds` is the work's estimate.
///
/// A Counter has the types `Value` and `Source`, and `of(int)`, `negated(value)` and
/// `add_arrivals(sum, sources, point)`. It is given no source past the point's row or column, but must skip
/// those past its z. Several threads may call it at once.
template <class Counter>
auto sum_sources(const Course& course, const Counter& counter, Job& job, double seconds,
                 bool threaded = true) {
  using Value = typename Counter::Value;
  using Entry = typename Counter::Source;
  using Coordinate = decltype(Entry::row);
  const std::vector<Point>& points = course.points;
  const std::optional<int64_t> wall = course.shape.wall;

  // Points come by row and sources are kept by column, so those that feed a point are a prefix.
  const auto feeding = [](const std::vector<Entry>& sources, int64_t col) {
    return std::span(sources.begin(), std::ranges::upper_bound(sources, col, {}, &Entry::col));
  };
  std::vector<Entry> settled;
  std::vector<Entry> recent;
  const auto insert = [&](Cell at, Value strength) {
    if (at.col > course.shape.far.col) return;
    recent.insert(recent.begin() + feeding(recent, at.col).size(),
                  {static_cast<Coordinate>(at.row), static_cast<Coordinate>(at.col),
                   static_cast<Coordinate>(at.z), std::move(strength)});
  };
  const auto add_source = [&](Cell at, Value strength) {
    if (wall) insert({at.col - *wall - 1, at.row + *wall + 1}, counter.negated(strength));
    insert(at, std::move(strength));
  };
  add_source({}, counter.of(1));

  // The points of a batch take the earlier batches' sources in parallel, then each other's in turn.
  constexpr size_t kBatches = 32;
  const size_t batch = std::max<size_t>(points.size() / kBatches, job.context().eager() ? 3 : 1);
  const int threads = threaded ? job.context().threads_for(seconds / kBatches) : 1;
  std::vector<Value> arrivals(points.size(), counter.of(0));
  for (size_t first = 0; first < points.size(); first += batch) {
    const size_t old = settled.size();
    std::ranges::move(recent, std::back_inserter(settled));
    std::ranges::inplace_merge(settled, settled.begin() + old, {}, &Entry::col);
    recent.clear();
    const size_t count = std::min(batch, points.size() - first);
    parallel_for(job.context(), std::min<int64_t>(threads, count), count, [&](int64_t i, int /*worker*/) {
      const Cell at = points[first + i].at;
      counter.add_arrivals(arrivals[first + i], feeding(settled, at.col), at);
    });
    for (size_t i = first; i < first + count; ++i) {
      if (!recent.empty()) counter.add_arrivals(arrivals[i], feeding(recent, points[i].at.col), points[i].at);
      if (points[i].blocks) add_source(points[i].at, counter.negated(arrivals[i]));
    }
    // The work so far grows as the square of the points done.
    const auto size = static_cast<double>(points.size());
    job.advance(seconds * static_cast<double>(count * (2 * first + count)) / size / size);
  }
  std::vector<Value> counts;
  counts.reserve(course.targets.size());
  for (const std::optional<size_t>& target : course.targets)
    counts.push_back(target ? arrivals[*target] : counter.of(0));
  return counts;
}

/// What a course, `sum_sources` and the answer take when a value takes `value_bytes` on the heap.
inline double sources_bytes(const Shape& shape, double value_bytes) {
  // A blocker has an image, vectors grow by doubling, and a merge takes a copy.
  return (shape.blockers + 1) * (400 + 3 * value_bytes) + shape.targets * (200 + 3 * value_bytes);
}

}  // namespace wc::sparse
