#include "io/board_reader.hpp"

#include <algorithm>

#include "io/binary/netpbm.hpp"
#include "io/binary/npy.hpp"
#include "io/binary/png.hpp"
#include "io/binary/ros.hpp"
#include "io/read_ahead.hpp"
#include "io/text/text_board.hpp"

namespace wc::io {
namespace {

// Holds the magic of any format, and the comments that may follow Netpbm's.
constexpr size_t kMagicBytes = 64;

InputFormat binary_format(Input& input) {
  const std::string_view head = input.peek(kMagicBytes).substr(0, kMagicBytes);
  if (head.empty()) bad_input("{} is empty; for the empty board, write []", input.name());
  if (looks_like_png(head)) return InputFormat::png;
  if (looks_like_npy(head)) return InputFormat::npy;
  return looks_like_netpbm(head) ? InputFormat::netpbm : InputFormat::unknown;
}

// Leaves a text decoded.
InputFormat settle_format(Input& input, InputFormat named) {
  const InputFormat binary = binary_format(input);
  if (named == InputFormat::png || named == InputFormat::npy) return named;
  if (binary != InputFormat::unknown && (named == InputFormat::unknown || named == binary)) return binary;
  input.decode_text();
  if (named != InputFormat::unknown) return named;
  const std::string_view head = input.head().text;
  if (looks_like_netpbm(head)) return InputFormat::netpbm;
  if (looks_like_map(head)) return InputFormat::map;
  return looks_like_ros_map(head) ? InputFormat::ros : InputFormat::unknown;
}

Board read_picture(Input input, InputFormat format, const Shading& shading, const ReadOptions& options,
                   bool may_stream) {
  Context& context = input.context();
  const std::string name = input.name();
  if (!options.open.empty() || !options.wall.empty()) {
    context.warn(
        fmt::format("{} is a picture, so --open and --wall do nothing; --invert makes dark open", name));
  }
  const int64_t cell_size = options.cell_size.value_or(1);
  // The header of a file, but not of a pipe, has been checked against its length.
  const Streaming streaming = !may_stream || cell_size > 1 ? Streaming::never
                              : input.bytes_left()         ? Streaming::by_stated_height
                                                           : Streaming::when_large;
  Board board = format == InputFormat::png
                    ? Board::from_drawing(read_png(input, shading))
                    : read_ahead(open_netpbm(std::move(input), shading), streaming, context);
  if (board.drawn && !options.cell_size && !shading.occupancy) suggest_cell_size(*board.drawn, name, context);
  if (cell_size == 1) return board;
  const Lease lease = context.reserve(board.bytes(), "reading the board");
  return Board::from_drawing(merge_pixels(*board.drawn, cell_size, name, context));
}

Board read_ros_board(Input& input, const Source& source, const ReadOptions& options) {
  // Text in memory may come from a stranger, who must not get to name files.
  if (source.text)
    bad_input("{} is a ROS map, which names a picture; give the path of its YAML file instead", source.name);
  const RosMap map = read_ros_map(input, source.name);
  Input image({map.image}, input.context());
  const InputFormat format = settle_format(image, InputFormat::unknown);
  if (format != InputFormat::png && format != InputFormat::netpbm) {
    bad_input("{}, the image of {}, is no PGM or PNG picture; convert it to one", image.name(), input.name());
  }
  return read_picture(std::move(image), format, {options.invert, map.occupancy}, options, true);
}

Board read_any(const Source& source, const ReadOptions& options, Context& context) {
  const InputFormat named = named_format(options);
  if (options.cell_size.value_or(1) < 1) bad_input("--cell-size must be at least 1");
  Input input(source, context);
  const InputFormat format = settle_format(input, named);
  if (format == InputFormat::ros) return read_ros_board(input, source, options);
  if (format == InputFormat::png || format == InputFormat::netpbm) {
    return read_picture(std::move(input), format, {options.invert}, options, !source.text);
  }
  if (options.cell_size.value_or(1) > 1)
    bad_input("--cell-size is for pictures, and {} is not one; drop the flag", input.name());
  if (format == InputFormat::npy) return board_from_array(read_npy(input), input.name(), options, context);
  return read_ahead(open_text_board(std::move(input), options, format),
                    source.text ? Streaming::never : Streaming::when_large, context);
}

}  // namespace

Board read_board(const Source& source, const ReadOptions& options, Context& context) {
  Board board = read_any(source, options, context);
  if (board.drawn && context.control().inform) {
    context.inform(fmt::format("the board has {} rows and {} columns", board.box.rows(), board.box.cols()));
  }
  return board;
}

}  // namespace wc::io
