// The Python iterator over routes or alignments.
#pragma once

#include "runner.hpp"

namespace wc::python {

class Listing {
 public:
  using Spell = std::function<nb::object(const Route&)>;

  Listing(std::shared_ptr<RouteSource> source, Spell spell, const Options& options, nb::object progress)
      : source_(std::move(source)),
        spell_(std::move(spell)),
        caps_(control_of(options)),
        runner_(options, std::move(progress)) {}

  /// Like a generator, it is finished once it has raised.
  nb::object next();
  /// Like `list(self)`, but within the memory cap.
  nb::list rest();

 private:
  /// Null when there are no more.
  nb::object next_or_null();

  std::shared_ptr<RouteSource> source_;
  Spell spell_;
  Control caps_;
  Runner runner_;
  Route route_;
  bool running_ = false;
};

/// A tuple, as the user numbers cells; and a list of them.
nb::object python_cell(Cell cell, const Board& board);
nb::object python_route(const Route& route, const Board& board);

}  // namespace wc::python
