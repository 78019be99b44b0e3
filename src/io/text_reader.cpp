#include "io/text_reader.hpp"

#include "io/maze/frame.hpp"
#include "io/maze/picture_maze.hpp"
#include "io/maze/text_maze.hpp"
#include "io/text/literal.hpp"
#include "io/text/text_board.hpp"

namespace wc::io {
namespace {

Board read_rows(Input input, const ReadOptions& options, InputFormat format, Streaming streaming) {
  Context& context = input.context();
  return read_ahead(open_text_board(std::move(input), options, format), streaming, context);
}

// JSON and Python give a drawing as a list of its lines.
std::optional<std::string> lines_of_listed_art(Input& input, const Legend& legend) {
  const std::string_view head = input.head().text;
  const Purpose purpose{input.context(), Purpose::board, InputFormat::unknown, &legend};
  const size_t quote = head.substr(0, 256).find_first_of("\"'");
  if (quote == std::string_view::npos) return {};
  // JSON may spell the box-drawing characters as \u2500 to \u257f.
  const std::string_view top = head.substr(quote, 256);
  if (std::ranges::none_of(std::array{"-", "\\u25", "─", "═", "━"},
                           [&](const char* dash) { return top.find(dash) != std::string_view::npos; }))
    return {};
  const std::optional<size_t> start = find_literal(head, purpose);
  if (!start || quotation_length(skip_filler(head.substr(*start + 1), true)) == 0) return {};
  Literal strings(input, purpose, *start);
  std::string lines;
  while (const std::optional<Row> row = strings.next()) (lines += row->text) += '\n';
  return find_line_art(lines, legend) ? std::optional(std::move(lines)) : std::nullopt;
}

// Its walls are whole cells, like the # of a drawn board. Where no other symbol is open, spaces are.
Board read_block_maze(Input input, ReadOptions options) {
  Context& context = input.context();
  const std::string name = input.name();
  if (options.open.empty() && input.head().text.find_first_of(".0,") == std::string_view::npos &&
      input.head().text.find("·") == std::string_view::npos)
    options.open = " ";
  const Board blocks = read_rows(std::move(input), options, InputFormat::unknown, Streaming::never);
  return maze_of_blocks(blocks, name, context).to_board(name, options.one_based, context);
}

Board read_framed(Input input, const LineArt& art, const ReadOptions& options, InputFormat format,
                  Streaming streaming) {
  if (art.has_boxes && format != InputFormat::text && format != InputFormat::judge)
    format = InputFormat::framed;
  // A long table that needs no rewriting can stream. Its head is judged as far as its last rule.
  const std::string_view head = input.head().text;
  const std::string_view ruled =
      input.head().whole ? head : head.substr(0, std::min(head.rfind("-+"), head.size() - 2) + 2);
  if (with_plain_frame(ruled) == ruled) return read_rows(std::move(input), options, format, streaming);
  const std::string_view text = input.peek(SIZE_MAX);
  const Lease lease =
      input.context().reserve(4 * static_cast<double>(text.size()), "reading " + input.name());
  const Source ascii{input.name(), with_plain_frame(text), input.line()};
  return read_rows(Input(ascii, input.context()), options, format, Streaming::never);
}

Board read_lines(Input input, const Legend& legend, const ReadOptions& options, InputFormat format,
                 Streaming streaming) {
  Context& context = input.context();
  const std::optional<LineArt> art = find_line_art(input.head().text, legend);
  if (!art) refuse_underscore_maze(input.head().text, legend, input.name());
  if (!art)
    return format == InputFormat::maze ? read_block_maze(std::move(input), options)
                                       : read_rows(std::move(input), options, format, streaming);
  if (format != InputFormat::maze && !art->has_openings)
    return read_framed(std::move(input), *art, options, format, streaming);
  if (format != InputFormat::maze && format != InputFormat::unknown && format != InputFormat::judge)
    bad_input(
        "{} is drawn in lines with openings in them, as a maze is; drop --input-format, or name the lines as "
        "cells with --wall",
        input.name());
  const Legend symbols(options, InputFormat::unknown, {}, context);
  return read_text_maze(input, *art, symbols, options).to_board(input.name(), options.one_based, context);
}

}  // namespace

Board read_text(Input input, const ReadOptions& options, InputFormat format, Streaming streaming) {
  if (format == InputFormat::map) return read_rows(std::move(input), options, format, streaming);
  const Legend legend = Legend::tentative(options);
  std::optional<std::string> lines = lines_of_listed_art(input, legend);
  if (!lines) return read_lines(std::move(input), legend, options, format, streaming);
  const Lease lease =
      input.context().reserve(static_cast<double>(lines->capacity()), "reading " + input.name());
  const Source listed{input.name(), std::move(lines)};
  return read_lines(Input(listed, input.context()), legend, options,
                    format == InputFormat::list ? InputFormat::unknown : format, Streaming::never);
}

}  // namespace wc::io
