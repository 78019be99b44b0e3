// One target for each parser. It tells whether the bytes were accepted, and throws if a promise is broken.
#pragma once

#include <string_view>

namespace wc::fuzz {

bool boards(std::string_view bytes);
bool expressions(std::string_view bytes);
/// `--costs`, `--values`, `--closed` and `--spans`.
bool lists(std::string_view bytes);
/// Text and pictures, under `--input-format maze`.
bool mazes(std::string_view bytes);
bool moves(std::string_view bytes);
bool numbers(std::string_view bytes);
bool patterns(std::string_view bytes);
bool scenarios(std::string_view bytes);
/// What `guess` reads.
bool terms(std::string_view bytes);
bool where(std::string_view bytes);

}  // namespace wc::fuzz
