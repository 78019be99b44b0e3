#include "request/json_request.hpp"

#include <algorithm>
#include <array>
#include <new>

#include "base/unicode.hpp"
#include "request/each_board.hpp"
#include "request/json/fields.hpp"
#include "request/respond.hpp"
#include "request/respond_align.hpp"
#include "request/respond_guess.hpp"
#include "request/show.hpp"

namespace wc::request {
namespace {

void respond_to_count(const Request& request, io::Output& output, Context& context) {
  (request.board.reading.each ? respond_for_each_board_in_one_line : respond)(request, output, context);
}

constexpr auto kJsonCommands = std::to_array<JsonCommand>({
    {"count", kCount, respond_to_count},
    {"atlas", kAtlas, respond},
    {"series", kSeries, respond},
    {"routes", kRoutes, respond},
    {"align", kAlign, respond_align, take_align_operand},
    {"explain", kExplain, respond_explain, take_explain_operand},
    {"draw", kDraw, respond_draw},
    {"guess", kGuess, respond_guess},
});

// Holds a reply until it is whole, so that a late failure can replace it, and charges it to the cap.
class ReplyBuffer : public io::Output {
 public:
  explicit ReplyBuffer(Context& context) : context_(context) {}
  // A string that grows holds its old bytes beside twice as many new ones.
  void flush() override { context_.resize(lease_, 3.0 * static_cast<double>(text().size()), "the reply"); }
  [[nodiscard]] bool is_revocable() const override { return true; }
  void expect(double bytes) const override { const Lease trial = context_.reserve(bytes, "the reply"); }

 private:
  Context& context_;
  Lease lease_;
};

// Whether a list under this key goes to a reader as a literal.
bool holds_data(std::string_view key) {
  return key == "board" || key == "sequence" || key == "id" ||
         std::ranges::any_of(all_options(), [&](const Option& option) {
           return (option.traits & kNamesFile) != 0 && option.flag.substr(2) == key;
         });
}

const JsonField* field_named(const std::vector<JsonField>& fields, std::string_view key) {
  const auto found = std::ranges::find(fields, key, &JsonField::key);
  return found == fields.end() ? nullptr : &*found;
}

const JsonCommand& json_command(const JsonField* field, const Service& service) {
  if (field == nullptr) bad_input(R"(the request has no command; add one, like "command": "count")");
  const std::array<std::span<const JsonCommand>, 2> tables{service.more_commands, kJsonCommands};
  for (const auto table : tables) {
    const auto found = std::ranges::find(table, field->value.text, &JsonCommand::name);
    if (found != table.end()) return *found;
  }
  std::string listed;
  for (const auto table : tables) {
    for (const JsonCommand& command : table)
      listed += fmt::format("{}{}", listed.empty() ? "" : ", ", command.name);
  }
  bad_input("there is no command {}; the commands are {}",
            in_quotes(field->value.kind == Value::Kind::text ? field->value.text : field->json), listed);
}

// The literal, the text or the path that the field gives.
const std::string& data_of(const JsonField& field, const Service& service) {
  if (field.value.kind == Value::Kind::list) return field.json;
  if (field.value.kind != Value::Kind::text) bad_input("{} must be a list or a string", field.key);
  const std::string& text = field.value.text;
  if (source_of(text, field.key).text) return text;
  if (!service.allows_paths) bad_input("{}: files cannot be read here; give it inline, as a list", field.key);
  if (text == "-" || text == "/dev/stdin") bad_input("{}: a request cannot read standard input", field.key);
  return text;
}

void apply_field(const JsonField& field, const JsonCommand& command, const Service& service,
                 Request& request) {
  if (field.key == "command" || field.key == "id" || field.json == "null") return;
  if (field.too_deep) bad_input("{} holds an object, or lists that nest too deeply", in_quotes(field.key));
  if (command.take_operand != nullptr && field.value.kind == Value::Kind::text &&
      command.take_operand(request, field.key, field.value.text)) {
    return;
  }
  if (field.key == "sequence" && command.bit == kGuess) {
    request.sequence = source_of(data_of(field, service), "the sequence");
    return;
  }
  if (field.key == "board" && command.bit != kAlign && command.bit != kGuess) {
    request.board.drawing = source_of(data_of(field, service), "the board");
    return;
  }
  const Option& option = option_for_keyword(field.key, command.bit);
  if ((option.traits & kNamesFile) == 0) return apply_value(option, field.value, request);
  if (!option.value.empty()) return option.apply(request, data_of(field, service));
  if (!service.allows_paths && field.value.kind == Value::Kind::yes) {
    bad_input("{}: files cannot be read here", field.key);
  }
  apply_value(option, field.value, request);
}

template <class Number>
void lower_to(std::optional<Number>& cap, std::optional<Number> wish) {
  if (wish && (!cap || *wish < *cap)) cap = wish;
}

std::string answer_fields(const std::vector<JsonField>& fields, std::string_view id, const Service& service,
                          double request_bytes) {
  const JsonCommand& command = json_command(field_named(fields, "command"), service);
  Request request;
  request.command = command.bit;
  request.format = io::Format::json;
  request.id = id;
  for (const JsonField& field : fields) {
    if (field.json != "null" && field_named(fields, field.key) != &field) {
      bad_input("{} is given more than once; keep one", in_quotes(field.key));
    }
    apply_field(field, command, service, request);
  }
  Control control = service.control;
  const Control wishes = control_of(request.options);
  lower_to(control.threads, wishes.threads);
  lower_to(control.memory, wishes.memory);
  lower_to(control.timeout, wishes.timeout);
  Context context(std::move(control));
  // Every Context has its own account, so the request is charged again.
  const Lease held = context.reserve(request_bytes, "the request");
  ReplyBuffer reply(context);
  command.run(request, reply, context);
  return std::move(reply.text());
}

std::string_view id_among(const std::vector<JsonField>& fields) {
  const JsonField* id = field_named(fields, "id");
  return id == nullptr ? std::string_view() : id->json;
}

}  // namespace

JsonReply reply_to(std::string_view request, const Service& service) {
  std::vector<JsonField> fields;
  try {
    fields.reserve(4);
    Context reading(service.control);
    Lease lease;
    read_json_fields(request, holds_data, fields,
                     [&](double bytes) { reading.resize(lease, lease.bytes() + bytes, "the request"); });
    return {answer_fields(fields, id_among(fields), service, lease.bytes())};
  } catch (const Error& error) {
    return error_reply(error, id_among(fields));
  } catch (const std::bad_alloc&) {
    return error_reply({Error::Kind::limit, "out of memory; ask a smaller question"}, id_among(fields));
  } catch (const std::length_error&) {
    return error_reply({Error::Kind::limit, "out of memory; ask a smaller question"}, id_among(fields));
  }
}

JsonReply error_reply(const Error& error, std::string_view id) {
  // The three kinds follow the exit statuses, where a failed check counts with the failures of I/O.
  const std::string_view kind =
      error.kind() == Error::Kind::input                                               ? "input"
      : error.kind() == Error::Kind::limit || error.kind() == Error::Kind::interrupted ? "limit"
                                                                                       : "io";
  return {fmt::format("{{{}\"error\":{{\"kind\":\"{}\",\"message\":{}}}}}\n",
                      id.empty() ? "" : fmt::format("\"id\":{},", id), kind, json_string(error.what())),
          error.kind()};
}

std::string json_string(std::string_view text) {
  std::string json = "\"";
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    if (point == '"' || point == '\\') json += '\\';
    if (point == '\n') {
      json += "\\n";
    } else if (point < ' ') {
      json += fmt::format("\\u{:04x}", static_cast<unsigned>(point));
    } else {
      append_utf8(json, point);
    }
  }
  json += '"';
  return json;
}

}  // namespace wc::request
