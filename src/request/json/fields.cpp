#include "request/json/fields.hpp"

#include <nlohmann/json.hpp>

#include "request/json_request.hpp"

namespace wc::request {
namespace {

// The parser refuses a number that overflows its float type, so it gets the widest. Only the digits are used.
using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, int64_t, uint64_t, long double>;

// A vector that grows holds its old items beside room for twice as many.
constexpr double kVectorGrowth = 3;

// Receives nlohmann's SAX events.
class FieldCollector {
 public:
  FieldCollector(bool (*keeps_whole)(std::string_view), std::vector<JsonField>& fields,
                 const std::function<void(double)>& charge)
      : keeps_whole_(keeps_whole), fields_(fields), charge_(charge) {}

  bool null() { return scalar({}, "null"); }
  bool boolean(bool truth) {
    return scalar({truth ? Value::Kind::yes : Value::Kind::no}, truth ? "true" : "false");
  }
  bool number_integer(int64_t value) { return number(std::to_string(value)); }
  bool number_unsigned(uint64_t value) { return number(std::to_string(value)); }
  bool number_float(long double /*rounded*/, const std::string& typed) { return number(typed); }
  bool string(const std::string& text) { return scalar({Value::Kind::text, text}, json_string(text)); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }

  bool key(const std::string& key) {
    if (depth_ > 1) {
      write(json_string(key) + ":");
    } else {
      field_ = {key};
    }
    return true;
  }
  bool start_object(size_t /*size*/) {
    if (depth_ > 0) {
      write("{");
      field_.too_deep = true;
    }
    ++depth_;
    return true;
  }
  bool start_array(size_t /*size*/) {
    if (depth_ == 1) whole_ = keeps_whole_(field_.key);
    write("[");
    field_.too_deep = field_.too_deep || depth_ > Value::kDeepest;
    store({Value::Kind::list});
    ++depth_;
    return true;
  }
  bool end_object() { return close('}'); }
  bool end_array() { return close(']'); }

  static bool parse_error(size_t position, const std::string& token, const Json::exception& error) {
    constexpr int kNumberOverflow = 406;
    if (error.id == kNumberOverflow)
      bad_input("the number {} is too long; put it in quotes", in_quotes(token));
    std::string_view cause = error.what();
    if (const size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
    bad_input("the request is not JSON at byte {}: {}", position, cause.substr(0, cause.find("; last read")));
  }

 private:
  void write(std::string_view token) {
    if (depth_ == 0) bad_input(R"(a request is a JSON object, like {{"command": "count", "size": "8x8"}})");
    std::string& json = field_.json;
    if (!json.empty() && json.back() != '[' && json.back() != '{' && json.back() != ':') json += ',';
    json += token;
  }

  void store(Value value) {
    if (depth_ == 1) {
      charge_(kVectorGrowth * sizeof(JsonField));
      field_.value = std::move(value);
    } else if (!whole_ && !field_.too_deep) {
      charge_(kVectorGrowth * sizeof(Value));
      (depth_ == 2 ? field_.value : field_.value.items.back()).items.push_back(std::move(value));
    }
  }

  bool number(const std::string& digits) { return scalar({Value::Kind::number, digits}, digits); }

  bool scalar(Value value, std::string_view json) {
    write(json);
    store(std::move(value));
    if (depth_ == 1) fields_.push_back(std::move(field_));
    return true;
  }

  bool close(char bracket) {
    if (--depth_ > 0) field_.json += bracket;
    if (depth_ == 1) fields_.push_back(std::move(field_));
    return true;
  }

  bool (*keeps_whole_)(std::string_view);
  std::vector<JsonField>& fields_;
  const std::function<void(double)>& charge_;
  JsonField field_;
  bool whole_ = false;
  int64_t depth_ = 0;
};

}  // namespace

void read_json_fields(std::string_view text, bool (*keeps_whole)(std::string_view key),
                      std::vector<JsonField>& fields, const std::function<void(double)>& charge) {
  // The parser would take it for the end of the text.
  if (text.find('\0') != std::string_view::npos) bad_input("the request holds a zero byte; send it as UTF-8");
  // The text itself, the parser's two copies of a token, and a field's two, each with room to grow.
  constexpr double kCopiesOfText = 8;
  charge(kCopiesOfText * static_cast<double>(text.size()));
  FieldCollector collector(keeps_whole, fields, charge);
  Json::sax_parse(text.data(), text.data() + text.size(), &collector);
}

}  // namespace wc::request
