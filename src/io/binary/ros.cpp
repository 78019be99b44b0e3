#include "io/binary/ros.hpp"

#include <yaml-cpp/yaml.h>

#include <charconv>
#include <map>

#include "base/unicode.hpp"
#include "io/foreign_formats.hpp"

namespace wc::io {
namespace {

// A real one has about 150 bytes.
constexpr size_t kLongestYaml = 1 << 14;

class Settings {
 public:
  Settings(std::string_view text, const std::string& name) : name_(name) {
    try {
      const YAML::Node root = YAML::Load(std::string(text));
      if (!root.IsMap())
        bad_input("{} is not the YAML of a ROS map, which has lines like 'image: map.pgm'", name);
      for (const auto& entry : root) {
        const std::string key(trim(entry.first.Scalar()));
        const Setting setting{std::string(trim(entry.second.Scalar())), entry.first.Mark().line + 1};
        if (!all_.emplace(key, setting).second)
          bad_input("{}: {} is set twice; keep one", spell_place(name, setting.line), in_quotes(key));
      }
    } catch (const YAML::Exception& error) {
      bad_input("{}: this is not valid YAML: {}",
                spell_place(name, error.mark.line + 1, error.mark.column + 1), in_quotes(error.msg));
    }
  }

  [[nodiscard]] bool has(const std::string& key) const { return all_.contains(key); }

  [[nodiscard]] const std::string& text(const std::string& key) const {
    if (!has(key)) bad_input("{}: a ROS map needs the key '{}'; add it", name_, key);
    return all_.at(key).text;
  }

  [[nodiscard]] double share(const std::string& key) const {
    const std::string& typed = text(key);
    double value = -1;
    const bool whole =
        std::from_chars(typed.data(), typed.data() + typed.size(), value).ptr == typed.data() + typed.size();
    if (!whole || !(value >= 0 && value <= 1)) refuse(key, "a number from 0 to 1");
    return value;
  }

  [[nodiscard]] bool truth(const std::string& key) const {
    // As Nav2 does: a number, or else any of YAML's words for true and false.
    const YAML::Node node(text(key));
    int number = 0;
    bool word = false;
    if (YAML::convert<int>::decode(node, number)) return number != 0;
    if (!YAML::convert<bool>::decode(node, word)) refuse(key, "0 or 1");
    return word;
  }

  [[noreturn]] void refuse(const std::string& key, std::string_view wanted) const {
    bad_input("{}: {} is {}, but must be {}", spell_place(name_, all_.at(key).line), key,
              in_quotes(text(key)), wanted);
  }

 private:
  struct Setting {
    std::string text;
    int line = 0;
  };
  const std::string& name_;
  std::map<std::string, Setting> all_;
};

}  // namespace

bool looks_like_ros_map(std::string_view head) {
  head = head.substr(0, kLongestYaml);
  return sets_key(head, "free_thresh") || sets_key(head, "occupied_thresh") ||
         (sets_key(head, "image") && sets_key(head, "resolution"));
}

RosMap read_ros_map(Input& input, const std::string& path) {
  std::string_view text = input.peek(kLongestYaml + 1);
  if (text.size() > kLongestYaml)
    bad_input("{} is over {} bytes, too long for the YAML of a ROS map", input.name(), kLongestYaml);
  std::string yaml;
  while (const auto line = input.next_line()) (yaml += line->starts_with("```") ? "" : *line) += '\n';
  const Settings settings(yaml, input.name());

  RosMap map{
      settings.text("image"),
      {.free_below = settings.share("free_thresh"), .occupied_above = settings.share("occupied_thresh")}};
  if (map.image.empty()) settings.refuse("image", "the name of a picture");
  if (!map.image.starts_with('/'))
    map.image.insert(0, path.find('/') == std::string::npos ? "./" : path.substr(0, path.rfind('/') + 1));
  if (settings.has("negate")) {
    map.occupancy.negate = settings.truth("negate");
  } else {
    input.context().warn(input.name() + " does not set 'negate', so dark is taken as occupied");
  }
  const std::string mode = settings.has("mode") ? settings.text("mode") : "trinary";
  if (!same_word(mode, "scale") && !same_word(mode, "trinary")) settings.refuse("mode", "trinary or scale");
  input.context().inform(
      fmt::format("{}: read as a ROS map; occupied and unknown pixels are closed", input.name()));
  return map;
}

}  // namespace wc::io
