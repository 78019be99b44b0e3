// Numbers on the command line and numbers in files have a parser each, so each checks the other.
#include "checks.hpp"
#include "io/number.hpp"
#include "model/integers.hpp"
#include "targets.hpp"

namespace wc::fuzz {

bool numbers(std::string_view bytes) {
  const auto typed = unless_refused([&] { return parse_int64(bytes, "a number"); });
  const io::Number filed = io::read_number(bytes, io::Thousands::comma);
  if (typed && filed.kind == io::Number::integer) require(*typed == filed.value, "both parsers agree");
  if (typed) require(filed.kind != io::Number::too_large, "both parsers have the same range");
  const auto tuple = unless_refused([&] { return parse_tuple(bytes, ',', "a cell"); });
  if (tuple) {
    require(parse_tuple(spell(tuple->cell, tuple->axes), ',', "a cell").cell == tuple->cell,
            "a cell that is spelt out is read back the same");
  }
  return typed || tuple || filed.kind == io::Number::integer;
}

}  // namespace wc::fuzz
