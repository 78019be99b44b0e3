#include "io/foreign_formats.hpp"

#include "base/errors.hpp"
#include "base/unicode.hpp"

namespace wc::io {

void refuse_foreign_bytes(std::string_view head, const std::string& name) {
  using namespace std::string_view_literals;
  static constexpr std::pair<std::string_view, std::string_view> kForeign[] = {
      {"PK\3\4",
       "a zip archive, like an .xlsx or .ods workbook or an .npz; save the sheet as CSV, or the array with "
       "numpy.save"},
      {"\xd0\xcf\x11\xe0", "an Office document, like an .xls workbook; save the sheet as CSV"},
      {"\x1f\x8b", "compressed with gzip; pipe it through zcat, and name the file -"},
      {"II*\0"sv, "a TIFF picture; convert it to PNG"},
      {"MM\0*"sv, "a TIFF picture; convert it to PNG"},
      {"%PDF-", "a PDF document; convert its page to PNG"}};
  for (const auto& [magic, what] : kForeign) {
    if (head.starts_with(magic)) bad_input("{} is {}", name, what);
  }
  if (head.starts_with("RIFF") && head.find("WEBP") == 8)
    bad_input("{} is a WebP picture; convert it to PNG", name);
}

void refuse_foreign_text(std::string_view head, const std::string& name) {
  const auto holds = [&](std::string_view part) { return head.find(part) != std::string_view::npos; };
  const bool is_xml = trim_front(head).starts_with('<');
  const bool is_tiled =
      is_xml ? holds("<map") && holds("tilewidth")
             : holds("tiledversion") || holds("\"tilelayer\"") ||
                   (sets_key(head, "layers") && (sets_key(head, "infinite") || sets_key(head, "tilewidth")));
  if (is_tiled) {
    bad_input(
        "{} is a Tiled map, whose layers and tiles are not read; export the layer of walls as CSV, in which "
        "-1 is no tile, "
        "and give --open=-1 and the numbers of its tiles, 0 too, like --wall 0,1,17",
        name);
  }
  if (is_xml && (holds("<Workbook") || holds("<office:document")))
    bad_input("{} is a workbook in XML; save the sheet as CSV", name);
  if (is_xml && holds("<svg"))
    bad_input("{} is an SVG drawing; convert it to PNG, and for a maze add --input-format maze", name);
  // A JSON object may have such keys beside its grid.
  const bool is_mapf = sets_key(head, "dimensions") ? sets_key(head, "obstacles") && sets_key(head, "map")
                                                    : sets_key(head, "agents") && sets_key(head, "goal");
  if (is_mapf && !sets_key(head, "grid")) {
    bad_input(
        "{} is a MAPF YAML file, which lists obstacles and draws no board; give its dimensions to --size, "
        "its obstacles to "
        "--close or --closed, and an agent's start and goal to --from and --to, all with x first",
        name);
  }
}

bool sets_key(std::string_view head, std::string_view key) {
  for (size_t at = 0; (at = head.find(key, at)) != std::string_view::npos; ++at) {
    std::string_view after = head.substr(at + key.size());
    if (after.starts_with('"') || after.starts_with('\'')) after.remove_prefix(1);
    if (trim_front(after).starts_with(':')) return true;
  }
  return false;
}

}  // namespace wc::io
