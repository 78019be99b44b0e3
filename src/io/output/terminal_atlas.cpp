#include "io/output/terminal_atlas.hpp"

#include "io/output/heat.hpp"

namespace wc::io {
namespace {

// Aligning spells every number twice, and nobody reads more than this on a screen.
constexpr double kMostCellsAligned = 1 << 18;

// The nearest of the 6 x 6 x 6 colours that every colour terminal has.
int terminal_code(Colour colour) {
  const auto level = [](int channel) { return channel < 48 ? 0 : std::max(1, (channel - 35) / 40); };
  return 16 + 36 * level(colour.red) + 6 * level(colour.green) + level(colour.blue);
}

std::string escape_for(Heat heat, const HeatScale& scale) {
  // These two must show on dark and light terminals alike.
  if (heat == kWall) return "\x1b[38;5;240;48;5;238m";
  if (heat < 0) return "\x1b[2m";
  const Colour ground = scale.colour(heat);
  return fmt::format("\x1b[38;5;{};48;5;{}m", terminal_code(ink_on(ground)), terminal_code(ground));
}

}  // namespace

bool suits_terminal(const Question& question, const Output& output) {
  return is_atlas(question.task) && question.numbers() <= kMostCellsAligned &&
         output.screen() != Screen::none;
}

void write_terminal_atlas(Output& output, const Question& question, const Numbers& atlas, Context& context) {
  const auto cols = static_cast<size_t>(question.window.cols());
  std::vector<size_t> widths(cols);
  std::vector<Heat> heats(atlas.size());
  HeatScale scale;
  for (size_t i = 0; i < atlas.size(); ++i) {
    context.poll();
    widths[i % cols] = std::max(widths[i % cols], atlas.at(i).to_string().size());
    heats[i] = heat_of(atlas, i);
    const bool zero = heats[i] == (question.arithmetic.is_modular() ? 0 : kUnreached);
    if (zero && !question.board.stream) {
      heats[i] = heat_without_routes(question.board, question.window.cell_at(static_cast<int64_t>(i)));
    }
    scale.cover(heats[i]);
  }
  const bool coloured = output.screen() == Screen::coloured;
  for (size_t i = 0; i < atlas.size(); ++i) {
    context.poll();
    const std::string number = fmt::format("{:>{}}", atlas.at(i).to_string(), widths[i % cols]);
    if (coloured) {
      output.write(fmt::format("{} {} \x1b[0m", escape_for(heats[i], scale), number));
    } else {
      output.write(i % cols == 0 ? number : " " + number);
    }
    if ((i + 1) % cols == 0) output.write("\n");
  }
}

}  // namespace wc::io
