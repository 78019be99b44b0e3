#pragma once

#include "base/context.hpp"

namespace wc {

/// The part of a call's progress that one piece of work stands for.
struct Share {
  double from = 0;
  double size = 1;

  /// Piece `i` of `pieces` equal ones.
  [[nodiscard]] Share piece(double i, double pieces) const {
    return {from + size * i / pieces, size / pieces};
  }
  void report(Context& context, double done) const {
    size > 0 ? context.report(from + size * done) : context.poll();
  }
};

}  // namespace wc
