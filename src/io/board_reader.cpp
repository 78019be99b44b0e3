#include "io/board_reader.hpp"

#include <algorithm>

#include "io/binary/netpbm.hpp"
#include "io/binary/npy.hpp"
#include "io/binary/png.hpp"
#include "io/binary/ros.hpp"
#include "io/binary/scaled.hpp"
#include "io/foreign_formats.hpp"
#include "io/maze/picture_maze.hpp"
#include "io/read_ahead.hpp"
#include "io/stb/stb_picture.hpp"
#include "io/text/text_board.hpp"
#include "io/text_reader.hpp"

namespace wc::io {
namespace {

// Holds the magic of any format, and the comments that may follow Netpbm's.
constexpr size_t kMagicBytes = 64;

InputFormat binary_format(Input& input) {
  const std::string_view head = input.peek(kMagicBytes).substr(0, kMagicBytes);
  if (head.empty()) bad_input("{} is empty; for the empty board, write []", input.name());
  if (looks_like_png(head)) return InputFormat::png;
  if (looks_like_npy(head)) return InputFormat::npy;
  if (!stb_format_of(head).empty()) return InputFormat::stb;
  return looks_like_netpbm(head) ? InputFormat::netpbm : InputFormat::unknown;
}

bool is_picture(InputFormat format) {
  return format == InputFormat::png || format == InputFormat::netpbm || format == InputFormat::stb;
}

// Leaves a text decoded.
InputFormat settle_format(Input& input, InputFormat named) {
  const InputFormat binary = binary_format(input);
  if (named == InputFormat::png || named == InputFormat::npy || named == InputFormat::stb) return named;
  if (binary != InputFormat::unknown && (named == InputFormat::unknown || named == binary)) return binary;
  input.decode_text();
  if (named != InputFormat::unknown) return named;
  const std::string_view head = input.head().text;
  if (looks_like_netpbm(head)) return InputFormat::netpbm;
  if (looks_like_map(head)) return InputFormat::map;
  if (looks_like_ros_map(head)) return InputFormat::ros;
  refuse_foreign_text(head, input.name());
  return InputFormat::unknown;
}

void decode_picture(Input input, InputFormat format, PixelSink& sink) {
  if (format == InputFormat::netpbm) return decode_netpbm(std::move(input), sink);
  (format == InputFormat::png ? decode_png : decode_with_stb)(input, sink);
}

void check_flags_suit_picture(const Input& input, const ReadOptions& options) {
  if (!options.start_symbol.empty() || !options.end_symbol.empty())
    bad_input("{} is a picture, which has no symbols; name its ends with --from and --to", input.name());
  if (!options.open.empty() || !options.wall.empty())
    input.context().warn(fmt::format(
        "{} is a picture, so --open and --wall do nothing; --invert makes dark open", input.name()));
}

Board read_maze_picture(Input input, InputFormat format, const ReadOptions& options) {
  Context& context = input.context();
  const std::string name = input.name();
  check_flags_suit_picture(input, options);
  if (options.cell_size.value_or(1) > 1)
    bad_input("a maze's rooms are found in its picture, whatever their size; drop --cell-size");
  ColourCollector collector(options.invert, name, context);
  decode_picture(std::move(input), format, collector);
  return read_picture_maze(std::move(collector).finish(), options.invert, name, context)
      .to_board(name, options.one_based, context);
}

Board read_pixels(Input input, InputFormat format, const Shading& shading, Streaming streaming) {
  Context& context = input.context();
  if (format == InputFormat::netpbm)
    return read_ahead(open_netpbm(std::move(input), shading), streaming, context);
  CellCollector collector(shading, input.name(), context);
  decode_picture(std::move(input), format, collector);
  return Board::from_drawing(std::move(collector).finish());
}

Board read_picture(Input input, InputFormat format, const Shading& shading, const ReadOptions& options,
                   bool may_stream) {
  Context& context = input.context();
  const std::string name = input.name();
  check_flags_suit_picture(input, options);
  const int64_t cell_size = options.cell_size.value_or(1);
  // The header of a file, but not of a pipe, has been checked against its length.
  const Streaming streaming = !may_stream || cell_size > 1 ? Streaming::never
                              : input.bytes_left()         ? Streaming::by_stated_height
                                                           : Streaming::when_large;
  Board board = read_pixels(std::move(input), format, shading, streaming);
  if (board.drawn && !options.cell_size && !shading.occupancy) warn_if_scaled(*board.drawn, name, context);
  if (cell_size > 1) {
    const Lease lease = context.reserve(board.bytes(), "reading the board");
    board = Board::from_drawing(merge_pixels(*board.drawn, cell_size, name, context));
  }
  board.may_be_inverted = !shading.occupancy;
  return board;
}

Board read_ros_board(Input& input, const Source& source, const ReadOptions& options) {
  // Text in memory may come from a stranger, who must not get to name files.
  if (source.text)
    bad_input("{} is a ROS map, which names a picture; give the path of its YAML file instead", source.name);
  const RosMap map = read_ros_map(input, source.name);
  Input image({map.image}, input.context());
  const InputFormat format = settle_format(image, InputFormat::unknown);
  if (!is_picture(format)) {
    bad_input("{}, the image of {}, is no PGM, PNG, BMP, GIF or JPEG picture; convert it to one",
              image.name(), input.name());
  }
  return read_picture(std::move(image), format, {options.invert, map.occupancy}, options, true);
}

Board read_any(const Source& source, const ReadOptions& options, Context& context) {
  const InputFormat named = named_format(options);
  if (options.cell_size.value_or(1) < 1) bad_input("--cell-size must be at least 1");
  Input input(source, context);
  const bool is_maze = named == InputFormat::maze;
  const InputFormat format = settle_format(input, is_maze ? InputFormat::unknown : named);
  if (is_maze && (format == InputFormat::ros || format == InputFormat::map))
    bad_input("{} is a map of cells, and no maze of rooms; drop --input-format", input.name());
  if (format == InputFormat::ros) return read_ros_board(input, source, options);
  if (is_picture(format) && is_maze) return read_maze_picture(std::move(input), format, options);
  if (is_picture(format))
    return read_picture(std::move(input), format, {options.invert}, options, !source.text);
  if (options.cell_size.value_or(1) > 1)
    bad_input("--cell-size is for pictures, and {} is not one; drop the flag", input.name());
  if (format == InputFormat::npy) return board_from_array(read_npy(input), input.name(), options, context);
  return read_text(std::move(input), options, is_maze ? named : format,
                   source.text ? Streaming::never : Streaming::when_large);
}

}  // namespace

Board read_board(const Source& source, const ReadOptions& options, Context& context) {
  Board board = read_any(source, options, context);
  if (board.drawn && !board.walls.maze && context.control().inform) {
    context.inform(fmt::format("the board has {} rows and {} columns", board.box.rows(), board.box.cols()));
  }
  return board;
}

}  // namespace wc::io
