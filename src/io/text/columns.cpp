#include <algorithm>
#include <utility>

#include "base/unicode.hpp"
#include "io/text/sample.hpp"
#include "io/unknown_symbols.hpp"

namespace wc::io {
namespace {

bool names_an_index(std::string_view name) {
  for (const std::string_view word : {"index", "idx", "id", "row", "r", "i", "no", "#", "unnamed: 0"}) {
    if (same_word(name, word)) return true;
  }
  return false;
}

bool has_index(const Sample& sample, int64_t margin) {
  const Survey& top = *sample.rows[0];
  if (sample.separator == kPacked || top.fields < margin + 2) return false;
  Counting counting;
  int64_t foreign = 0;
  for (const Survey* row : sample.rows) {
    if (row->margin != margin) return false;
    counting.add(row->first);
    foreign += row->first_is_value ? 0 : 1;
  }
  const Survey* header = sample.header;
  if (header != nullptr) {
    const bool blank_corner = header->fields == top.fields && header->margin == margin + 1 &&
                              header->filled == header->extent - header->margin &&
                              header->extent >= top.extent;
    const bool no_corner = header->filled == top.fields - 1 && counting.holds() &&
                           (sample.labels(*header).holds() ||
                            (sample.purpose.kind == Purpose::list && header->filled == sample.purpose.cols));
    if (blank_corner || no_corner) return true;
  }
  const bool headed = header != nullptr && header->fields == top.fields;
  if (!counting.holds()) {
    return headed && sample.purpose.kind != Purpose::list && header->first.size() > 1 &&
           names_an_index(header->first);
  }
  if (!counting.is_numeric()) return foreign > 0 && (headed || counting.size() > 1);
  if (sample.purpose.kind == Purpose::list) return false;
  if (headed && names_an_index(header->first)) return true;
  if (!sample.is_board()) return sample.purpose.cols > 0 && sample.purpose.cols == top.extent - margin - 1;
  if (foreign == 1) doubt_labels(sample, top, "column");
  return foreign > 0;
}

// A sheet marks only its closed cells, so its empty rows and columns belong to the board.
bool is_sheet(const Sample& sample, const Columns& columns) {
  if (!sample.is_board() || !sample.is_delimited()) return false;
  if (sample.purpose.legend->knows(' ')) return true;
  bool blanks = std::any_of(sample.lines.begin() + sample.top, sample.lines.end(), [&](const Survey& line) {
    return line.filled == 0 && line.fields > 1 &&
           (sample.rows.empty() || line.fields == sample.rows[0]->fields);
  });
  for (const Survey* row : sample.rows) {
    const bool open_label = columns.index && sample.purpose.legend->of_field(row->first) == Symbol::open;
    if (row->open_cells > (open_label ? 1 : 0)) return false;
    blanks = blanks || row->filled < row->fields - (columns.index ? columns.margin : 0);
  }
  return blanks;
}

void shape_sheet(const Sample& sample, Columns& columns) {
  const auto first = std::find_if(sample.lines.begin() + sample.top, sample.lines.end(),
                                  [](const Survey& line) { return line.fields > 1; });
  const Survey& top = !sample.rows.empty()          ? *sample.rows[0]
                      : first != sample.lines.end() ? *first
                                                    : sample.lines.back();
  if (!columns.index) columns.margin = 0;
  columns.width = top.fields - columns.margin - (columns.index ? 1 : 0);
  columns.trailing_blanks = false;
  columns.sheet = !columns.index;
  columns.blanks_are_open = !sample.purpose.legend->knows(' ');
  if (!columns.blanks_are_open) return;
  const bool titled =
      sample.header != nullptr && sample.header->filled < columns.width && !sample.has_size_line;
  if (titled && sample.purpose.format != InputFormat::framed && !columns.index &&
      first != sample.lines.end() && first->filled == 0) {
    bad_input(
        "{}: this empty row may be open cells or a gap under the title; remove it, or keep it with --open ' "
        "'",
        sample.place(*first));
  }
  sample.input.context().inform(sample.input.name() +
                                ": only closed cells are marked, so blank cells are open");
}

// One message names the spaces and every other unknown symbol.
void refuse_unknown_among_spaces(const Sample& sample, const Survey& spaced) {
  UnknownSymbols unknown(sample.place(spaced), " ", 0);
  bool has_others = false;
  bool is_first_space = true;
  for (const Survey* row : sample.rows) {
    for (Fields cells(row->text, kPacked); const auto cell = cells.next();) {
      if (*cell == " " && std::exchange(is_first_space, false)) continue;
      const Symbol symbol = sample.purpose.legend->of_field(*cell);
      has_others = has_others || (symbol == Symbol::unknown && !trim(*cell).empty());
      unknown.add(*cell, symbol);
    }
  }
  if (has_others) unknown.refuse();
}

// Without a symbol for open cells, uneven spacing suggests that the spaces are the open cells.
void refuse_spaces_as_cells(const Sample& sample) {
  const auto indent = [](const Survey& row) { return row.text.data() - row.line.data(); };
  if (std::any_of(sample.rows.begin(), sample.rows.end(), [](const Survey* row) {
        return row->open_cells > 0 || is_digit(row->first[0]) ||
               (row->first_is_value && same_word(row->first, "true"));
      })) {
    return;
  }
  for (const Survey* row : sample.rows) {
    const bool inner = row->text.find(sample.separator == kPacked ? " " : "  ") != std::string_view::npos;
    if (inner || indent(*row) != indent(*sample.rows[0])) {
      refuse_unknown_among_spaces(sample, *row);
      bad_input("{}: spaces seem to be cells here; if they are open ones, add --open ' '",
                sample.place(*row));
    }
  }
}

}  // namespace

void doubt_labels(const Sample& sample, const Survey& line, std::string_view which) {
  sample.input.context().warn(
      fmt::format("{}: the first {} counts up to 2, and is skipped as labels; if 2 is a cell, name it with "
                  "--open or --wall",
                  sample.place(line), which));
}

Columns find_columns(const Sample& sample) {
  Columns columns;
  if (!sample.rows.empty()) {
    const Survey& top = *sample.rows[0];
    int64_t extent = 0;
    columns.margin = top.margin;
    for (const Survey* row : sample.rows) {
      columns.margin = std::min(columns.margin, row->margin);
      extent = std::max(extent, row->extent);
    }
    // A column that has a name must have values too.
    const Survey* header = sample.header;
    if (header != nullptr && sample.is_delimited() && header->filled == top.fields &&
        header->fields == top.fields) {
      columns.margin = 0;
      extent = top.fields;
    }
    columns.index = has_index(sample, columns.margin);
    if (columns.index)
      sample.input.context().inform(sample.input.name() + ": skipped the first column, which holds labels");
    // Editors strip spaces from the ends of lines.
    columns.padded = sample.separator == kPacked && sample.is_board() && sample.purpose.legend->knows(' ');
    columns.trailing_blanks = sample.is_delimited();
    columns.width =
        (columns.padded ? extent : std::min(extent, top.fields)) - columns.margin - (columns.index ? 1 : 0);
  }
  if (is_sheet(sample, columns)) {
    shape_sheet(sample, columns);
  } else if (sample.purpose.format == InputFormat::framed && !columns.index && !sample.rows.empty()) {
    columns = {.width = sample.rows[0]->fields, .sheet = true};
  } else if (sample.is_board() && !sample.is_delimited() && !sample.purpose.legend->knows(' ') &&
             sample.purpose.format == InputFormat::unknown) {
    refuse_spaces_as_cells(sample);
  }
  return columns;
}

}  // namespace wc::io
