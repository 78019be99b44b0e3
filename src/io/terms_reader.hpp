// Reads a sequence: a b-file, with a line "n a(n)" for each term, or a list of terms.
#pragma once

#include "arith/guess.hpp"
#include "io/source.hpp"

namespace wc::io {

/// A list begins at n = 0.
Sequence read_terms(const Source& source, Context& context);

/// An integer or a fraction, in plain digits.
std::optional<Rational> rational_in(std::string_view text);

}  // namespace wc::io
