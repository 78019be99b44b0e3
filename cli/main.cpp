#include <cstdio>
#include <new>

#include "arguments.hpp"
#include "base/operating_system.hpp"
#include "help.hpp"
#include "last_resort.hpp"
#include "status_line.hpp"

namespace wc::cli {
namespace {

// Clears the progress line before the answer is written over it.
class TidyOutput : public io::FileOutput {
 public:
  TidyOutput(const std::string& path, StatusLine& status) : FileOutput(path), status_(status) {}
  void flush() override {
    if (!is_revocable()) status_.erase();
    FileOutput::flush();
  }

 private:
  StatusLine& status_;
};

void print(std::string_view text) {
  io::FileOutput output("-");
  output.write(text);
  output.commit();
}

void execute(const CommandSpec& command, const request::Request& request) {
  StatusLine status(request.progress);
  Control control = control_of(request.options);
  control.maps_files = true;
  const auto note = [&](std::string_view message) { status.note(message); };
  if (!request.quiet) control.warn = note;
  if (request.verbose || (command.bit == request::kExplain && !request.quiet)) control.inform = note;
  if (!request.quiet && status.shows_progress()) {
    control.progress = [&](double done) {
      status.progress(done);
      return true;
    };
  }
  // For these two the timeout is each request's own.
  const bool serves = command.bit == request::kBatch || command.bit == request::kPlay;
  if (control.timeout && !serves) enforce_timeout(*control.timeout);
  if (serves) control.timeout.reset();
  if (control.memory || serves) os::keep_heap_tight();
  Context context(std::move(control));
  TidyOutput output(request.output, status);
  remove_on_exit(output.draft());
  command.run(request, output, context);
  output.commit();
}

int dispatch(std::vector<std::string> words) {
  if (words.empty()) {
    std::fputs(overview().c_str(), stderr);
    return 2;
  }
  const std::string first = words.front();
  words.erase(words.begin());
  if (first == "--version") {
    print("waycount " WAYCOUNT_VERSION "\n");
  } else if (first == "--help" || first == "-h" || first == "help") {
    print(words.empty() ? overview() : help_for(command_named(words.front())));
  } else if (const CommandSpec& command = command_named(first);
             auto request = parse_arguments(command, std::move(words))) {
    execute(command, *request);
  } else {
    print(help_for(command));
  }
  return 0;
}

int exit_status(Error::Kind kind) {
  switch (kind) {
    case Error::Kind::input: return 2;
    case Error::Kind::limit: return 3;
    case Error::Kind::interrupted: return 130;
    default: return 1;
  }
}

}  // namespace
}  // namespace wc::cli

int main(int argc, char** argv) {
  wc::cli::install_last_resorts();
  try {
    return wc::cli::dispatch({argv + 1, argv + argc});
  } catch (const wc::io::ReaderLeft&) {
    return 1;
  } catch (const wc::Error& error) {
    std::fprintf(stderr, "waycount: %s\n", error.what());
    return wc::cli::exit_status(error.kind());
  } catch (const std::bad_alloc&) {
    std::fputs("waycount: out of memory; ask a smaller question\n", stderr);
    return 3;
  }
}
