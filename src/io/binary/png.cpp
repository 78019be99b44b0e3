// Rows are packed as they are inflated, pass by pass if interlaced, so only the board's bits are ever held.
#include "io/binary/png.hpp"

#include <png.h>

#include <csetjmp>
#include <cstdio>

#include "io/pack_kernel.hpp"
#include "io/read_options.hpp"

namespace wc::io {
namespace {

// Deflate cannot shrink data further.
constexpr double kBestCompression = 1032;
// Ours and libpng's two, each at up to 8 bytes a pixel.
constexpr double kRowBytesPerPixel = 3 * 8;

class PngDecoder {
 public:
  PngDecoder(std::string_view bytes, const std::string& name) : rest_(bytes), name_(name) {
    png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    info = png_create_info_struct(png);
    if (info == nullptr) {
      png_destroy_read_struct(&png, nullptr, nullptr);
      throw std::bad_alloc();
    }
    png_set_read_fn(png, this, on_read);
  }
  PngDecoder(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }

  // libpng reports a fault by a long jump, so `calls` may own nothing that has a destructor.
  template <class Calls>
  void guarded(Calls calls) {
    if (setjmp(png_jmpbuf(png)) != 0)
      bad_input("{} is a damaged PNG ({}); save it again", name_, fault_.data());
    calls();
  }

  png_structp png = nullptr;
  png_infop info = nullptr;

 private:
  static void on_error(png_structp png, png_const_charp message) {
    auto& fault = static_cast<PngDecoder*>(png_get_error_ptr(png))->fault_;
    std::snprintf(fault.data(), fault.size(), "%s", message);
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep to, size_t count) {
    std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (rest.size() < count) png_error(png, "it is cut short");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), count));
  }

  std::string_view rest_;
  const std::string& name_;
  std::array<char, 128> fault_{};
};

std::vector<std::array<uint32_t, 4>> palette_of(png_structp png, png_infop info) {
  png_colorp colours = nullptr;
  png_bytep alphas = nullptr;
  int size = 0;
  int transparent = 0;
  png_get_PLTE(png, info, &colours, &size);
  png_get_tRNS(png, info, &alphas, &transparent, nullptr);
  std::vector<std::array<uint32_t, 4>> palette(size);
  for (int i = 0; i < size; ++i)
    palette[i] = {colours[i].red, colours[i].green, colours[i].blue, i < transparent ? alphas[i] : 255U};
  return palette;
}

// Adam7 sends seven smaller pictures, each on a lattice of its own.
template <class ReadRow>
void read_interlaced(BitGrid& grid, ReadRow read_row) {
  BitGrid part(1, grid.cols());
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
    const int64_t cols = PNG_PASS_COLS(grid.cols(), pass);
    for (int64_t r = 0; cols > 0 && r < PNG_PASS_ROWS(grid.rows(), pass); ++r) {
      read_row(cols, part.row(0));
      for (int64_t c = 0; c < cols; ++c) {
        grid.set_open(PNG_ROW_FROM_PASS_ROW(r, pass), PNG_COL_FROM_PASS_COL(c, pass), part.is_open(0, c));
      }
    }
  }
}

}  // namespace

BitGrid read_png(Input& input, const Shading& shading) {
  Context& context = input.context();
  const std::string_view bytes = input.peek(SIZE_MAX);
  PngDecoder decoder(bytes, input.name());
  png_structp png = decoder.png;
  png_infop info = decoder.info;
  decoder.guarded([&] {
    png_set_user_limits(png, kLongestDrawnSide, kLongestDrawnSide);
    // Gamma, profiles and text are not wanted, and some of them inflate.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    // A damaged transparency chunk would otherwise be dropped in silence.
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
  });
  const int64_t cols = png_get_image_width(png, info);
  const int64_t rows = png_get_image_height(png, info);
  const int depth = png_get_bit_depth(png, info);
  if (Box::of_size(rows, cols).volume() * depth * png_get_channels(png, info) / 8 >
      kBestCompression * static_cast<double>(bytes.size())) {
    bad_input("{}: the header promises {} x {} pixels, more than the file holds; it may be cut short",
              input.name(), cols, rows);
  }
  const Lease lease =
      context.reserve(BitGrid::bytes_for(rows, cols) + kRowBytesPerPixel * static_cast<double>(cols),
                      fmt::format("the {} x {} pixels of {}", cols, rows, input.name()));
  context.inform(input.name() + ": read as a PNG picture");

  const bool white_is_open = shading.is_open_grey(1, 1);
  const bool bits = depth == 1 && png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY &&
                    png_get_valid(png, info, PNG_INFO_tRNS) == 0 &&
                    white_is_open != shading.is_open_grey(0, 1);
  // libpng would paint a pixel black whose colour is not in the palette.
  const bool indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
  decoder.guarded([&] {
    if (indexed) png_set_packing(png);
    if (!indexed && !bits) png_set_expand(png);
    png_read_update_info(png, info);
  });
  const PixelFormat format{png_get_channels(png, info), depth == 16 ? 65535U : 255U};
  const PixelPacker packer =
      indexed ? PixelPacker(shading, palette_of(png, info)) : PixelPacker(shading, format);
  Buffer<char> pixels(png_get_rowbytes(png, info));
  Pulse pulse(context);
  const auto read_row = [&](int64_t count, uint64_t* row) {
    decoder.guarded([&] { png_read_row(png, reinterpret_cast<png_bytep>(pixels.data()), nullptr); });
    if (bits) {
      pack_bits(context.simd(), pixels.data(), count, white_is_open, row);
    } else if (!packer.pack(pixels.data(), count, row)) {
      bad_input("{} is a damaged PNG (a pixel's colour is not in the palette); save it again", input.name());
    }
    pulse(count);
  };

  BitGrid grid(rows, cols);
  if (png_get_interlace_type(png, info) == PNG_INTERLACE_ADAM7) {
    read_interlaced(grid, read_row);
  } else {
    for (int64_t r = 0; r < rows; ++r) read_row(cols, grid.row(r));
  }
  decoder.guarded([&] { png_read_end(png, nullptr); });
  return grid;
}

}  // namespace wc::io
