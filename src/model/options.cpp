#include "model/options.hpp"

#include <random>

namespace wc {

std::optional<int64_t> within(std::optional<int64_t> value, std::string_view flag, int64_t least,
                              int64_t most) {
  if (value && (*value < least || *value > most)) {
    bad_input("{}: {} is out of range; it must be from {} to {}", flag, *value, least, most);
  }
  return value;
}

Arithmetic arithmetic_of(const Options& options) {
  if (options.mod && options.approx) bad_input("give --mod or --approx, not both");
  if (!options.mod) return {options.approx ? Arithmetic::Kind::approx : Arithmetic::Kind::exact};
  if (*options.mod >= 1 && options.mod->fits_ulong_p()) {
    return Arithmetic::modulo(Modulus::of(options.mod->get_ui()));
  }
  if (*options.mod != Integer(1) << 64) {
    bad_input("--mod: {} is out of range; a modulus must be from 1 to 2^64",
              in_quotes(options.mod->get_str()));
  }
  return Arithmetic::modulo({UINT64_MAX});
}

Selection selection_of(const Options& options) {
  if (int{options.first.has_value()} + int{options.nth.has_value()} + int{options.sample.has_value()} > 1) {
    bad_input("give only one of --first, --nth and --sample");
  }
  if (options.nth && *options.nth < 0) bad_input("--nth counts from 0, so it cannot be negative");
  if (options.seed && !options.sample) bad_input("--seed needs --sample");
  if (options.seed && !options.seed->fits_ulong_p()) bad_input("--seed must be from 0 to 2^64-1");
  Selection selection{within(options.first, "--first", 0), options.nth,
                      within(options.sample, "--sample", 0)};
  if (options.seed) {
    selection.seed = options.seed->get_ui();
  } else if (options.sample) {
    std::random_device entropy;
    selection.seed = std::uniform_int_distribution<uint64_t>()(entropy);
  }
  return selection;
}

Control control_of(const Options& options) {
  constexpr int64_t kMostThreads = 1024;
  Control control{.timeout = options.timeout, .progress = options.progress};
  if (options.threads)
    control.threads = static_cast<int>(*within(options.threads, "--threads", 1, kMostThreads));
  if (options.memory) control.memory = static_cast<double>(*within(options.memory, "--memory", 1));
  if (options.timeout && !(*options.timeout > 0)) bad_input("--timeout must be more than 0 seconds");
  return control;
}

}  // namespace wc
