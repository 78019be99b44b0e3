// The parts of a question in words, for captions and explanations.
#pragma once

#include <string>
#include <vector>

#include "base/words.hpp"
#include "model/question.hpp"

namespace wc::io {

/// "3 x 4".
std::string spell_size(const Box& box, int axes);
/// "0,0", "0,0 or 2,1", "any cell", "the last row", "one of 12 cells"; `unknown` while a stream has not shown
/// them.
std::string spell_ends(const Ends& ends, const Board& board, std::string_view unknown = "the end");

/// Breaks at white space. A word longer than the width gets a line of its own.
std::vector<std::string> wrapped(std::string_view text, size_t width);
/// The first line's worth of words, with dots if there are more.
std::string shortened(std::string_view text);

/// Like " with walls between cells, whose rows wrap"; or empty.
std::string spell_walls_and_wraps(const Board& board);

}  // namespace wc::io
