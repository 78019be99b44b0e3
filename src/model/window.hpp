// The part of a vast board that a question can touch.
#pragma once

#include "model/question.hpp"

namespace wc {

/// Sets `question.window`, or throws if the board is unbounded and no finite window can be proved.
///
/// The window is the board's box, except on an unbounded board, and for tasks other than an atlas on a
/// vast box that is not drawn. There, listed starts, ends and closed cells outside it are dropped, and the
/// via cells and the cells of a series lie inside it. It is empty if there is no route at all.
void set_window(Question& question);

/// The part of the box that the region's linear part can reach into.
Box bounds_of(const Region& region, const Box& box, int axes);

}  // namespace wc
