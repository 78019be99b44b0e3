// Rows are handed on as they are inflated, pass by pass if interlaced, so the picture is never held here.
#include "io/binary/png.hpp"

#include <png.h>

#include <csetjmp>
#include <cstdio>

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

Palette palette_of(png_structp png, png_infop info) {
  png_colorp colours = nullptr;
  png_bytep alphas = nullptr;
  int size = 0;
  int transparent = 0;
  png_get_PLTE(png, info, &colours, &size);
  png_get_tRNS(png, info, &alphas, &transparent, nullptr);
  Palette palette(size);
  for (int i = 0; i < size; ++i)
    palette[i] = {colours[i].red, colours[i].green, colours[i].blue, i < transparent ? alphas[i] : 255U};
  return palette;
}

// Adam7 sends seven smaller pictures, each on a lattice of its own.
template <class ReadRow>
void read_interlaced(int64_t rows, int64_t cols, ReadRow read_row) {
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
    const int64_t count = PNG_PASS_COLS(cols, pass);
    for (int64_t r = 0; count > 0 && r < PNG_PASS_ROWS(rows, pass); ++r)
      read_row({PNG_ROW_FROM_PASS_ROW(r, pass), count, PNG_PASS_START_COL(pass), PNG_PASS_COL_OFFSET(pass)});
  }
}

}  // namespace

void decode_png(Input& input, PixelSink& sink) {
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
      context.reserve(kRowBytesPerPixel * static_cast<double>(cols), spell_pixels(rows, cols, input.name()));
  context.inform(input.name() + ": read as a PNG picture");

  const bool bits = depth == 1 && png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY &&
                    png_get_valid(png, info, PNG_INFO_tRNS) == 0 && sink.takes_bits();
  // libpng would paint a pixel black whose colour is not in the palette.
  const bool indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
  decoder.guarded([&] {
    if (indexed) png_set_packing(png);
    if (!indexed && !bits) png_set_expand(png);
    png_read_update_info(png, info);
  });
  sink.open(rows, cols, {png_get_channels(png, info), depth == 16 ? 65535U : 255U, bits},
            indexed ? palette_of(png, info) : Palette());
  Buffer<char> pixels(png_get_rowbytes(png, info));
  Pulse pulse(context);
  const auto read_row = [&](const PixelRun& run) {
    decoder.guarded([&] { png_read_row(png, reinterpret_cast<png_bytep>(pixels.data()), nullptr); });
    if (!sink.take(pixels.data(), run))
      bad_input("{} is a damaged PNG (a pixel's colour is not in the palette); save it again", input.name());
    pulse(run.count);
  };

  if (png_get_interlace_type(png, info) == PNG_INTERLACE_ADAM7) {
    read_interlaced(rows, cols, read_row);
  } else {
    for (int64_t r = 0; r < rows; ++r) read_row({r, cols});
  }
  decoder.guarded([&] { png_read_end(png, nullptr); });
}

}  // namespace wc::io
