#include "request/journal.hpp"

#include <charconv>
#include <cmath>

#include "arith/crt.hpp"
#include "arith/rings.hpp"
#include "engines/simple/simple.hpp"
#include "io/terms_reader.hpp"
#include "model/store_count.hpp"
#include "plan/planner.hpp"
#include "plan/shortlist.hpp"
#include "system/bounds.hpp"

namespace wc::request {
namespace {

using Record = io::JournalFile::Record;

constexpr int kMantissaBits = 53;

template <class Number>
std::optional<Number> whole_number_in(std::string_view text, int base = 10) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

// The two numbers of a word like "cost=3,4", if it begins so and has this between them.
std::optional<std::pair<int64_t, int64_t>> pair_in(std::string_view word, std::string_view lead,
                                                   std::string_view between) {
  const size_t middle = word.find(between);
  if (!word.starts_with(lead) || middle == std::string_view::npos) return {};
  const auto first = whole_number_in<int64_t>(word.substr(lead.size(), middle - lead.size()));
  const auto second = whole_number_in<int64_t>(word.substr(middle + between.size()));
  return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
}

std::string heading_of(std::string_view kind, const Question& question) {
  return fmt::format("{} {} {:016x}", kind, question.board.n ? std::to_string(*question.board.n) : "-",
                     question.digest);
}

// A float keeps all its bits, so that it prints as it did at first.
std::string stored_form(const Count& count) {
  if (!count.is_approx()) return count.to_string();
  int exponent = 0;
  const double half = std::frexp(count.approx().mantissa, &exponent);
  return fmt::format("{:.0f}*2^{}", std::ldexp(half, kMantissaBits),
                     count.approx().exponent + exponent - kMantissaBits);
}

std::optional<Count> count_stored_as(const std::string& word) {
  if (word == "none") return Count::none();
  if (const auto parts = pair_in(word, "", "*2^")) {
    if (parts->first == 0) return Count(Approx{});
    return Count(ApproxRing::from(std::ldexp(static_cast<double>(parts->first), -kMantissaBits),
                                  parts->second + kMantissaBits));
  }
  const std::optional<Rational> value = io::rational_in(word);
  return value ? std::optional(Count::of_fraction(*value)) : std::nullopt;
}

bool is_one_count(const Question& question) {
  return question.task == Task::count && question.statistic != Statistic::by;
}

Answer answer_with(const std::vector<Count>& counts, const Question& question, Answer answer) {
  if (is_one_count(question)) {
    answer.count = counts[0];
    return answer;
  }
  answer.numbers = Numbers::zeros(question.arithmetic, counts.size());
  for (size_t i = 0; i < counts.size(); ++i) store_count(answer.numbers, i, counts[i]);
  return answer;
}

Question under_modulus(Question question, uint64_t prime) {
  question.arithmetic = Arithmetic::modulo(Modulus::of(prime));
  return question;
}

// Nothing if the job is short, or if residues would make it far longer.
std::optional<ResiduePlan> residues_worth_keeping(const Question& question, std::string_view method,
                                                  bool has_begun, Context& context) {
  constexpr double kShortJobSeconds = 0.02;
  constexpr double kMostSlowdown = 8;
  constexpr double kMostBits = 1e7;
  const Rules& rules = question.rules;
  if (!question.arithmetic.is_exact() || question.window.empty() ||
      (rules.own && rules.own->has_measures()) || rules.shortest || rules.cheapest || rules.richest)
    return {};
  const double seconds = plan::choose(question, context, method).estimate.seconds();
  const Question modular = under_modulus(question, INT32_MAX);
  if ((seconds < kShortJobSeconds && !has_begun) || !plan::can_stream(modular, context, method)) return {};
  const System system = plan::system_of(question, context);
  if (!system.no_repeats && !std::isfinite(most_moves(system))) return {};
  const ResiduePlan primes{system.no_repeats ? simple::count_bits(system, context)
                                             : most_bits(system, system.reach)};
  const bool pays = has_begun || primes.primes() * plan::choose(modular, context, method).estimate.seconds() <
                                     kMostSlowdown * seconds;
  return pays && primes.bits > primes.prime_bits && primes.bits <= kMostBits ? std::optional(primes)
                                                                             : std::nullopt;
}

}  // namespace

Journal::Journal(const std::string& path, const Question& first, const DigestFor& digest_for,
                 Context& context)
    : file_(path, context) {
  std::map<Index, std::optional<uint64_t>> digests{{first.board.n, first.digest}};
  for (const Record& record : file_.records()) {
    const std::vector<std::string>& words = record.words;
    if (words.size() < 3) file_.refuse_damage(record.line);
    const Index index = whole_number_in<int64_t>(words[1]);
    if (!digests.contains(index)) digests[index] = digest_for(index);
    if (!digests[index] || digests[index] != whole_number_in<uint64_t>(words[2], 16))
      bad_input("{} is the journal of another question, and is left as it is; name another file",
                in_quotes(path));
    const uint64_t prime = words.size() > 3 ? whole_number_in<uint64_t>(words[3]).value_or(0) : 0;
    if (words[0] == "term") {
      terms_[index] = &record;
    } else if (words[0] == "residue" && prime != 0) {
      residues_[index][prime] = &record;
    } else if (words[0] != "question") {
      file_.refuse_damage(record.line);
    }
  }
  if (file_.records().empty()) file_.append(heading_of("question", first));
  context.inform(fmt::format("{}: the journal holds {} finished records", path,
                             std::max<int64_t>(std::ssize(file_.records()) - 1, 0)));
}

std::optional<Answer> Journal::recall(const Question& question) const {
  const auto found = terms_.find(question.board.n);
  if (found == terms_.end()) return {};
  Answer answer{.method = "journal", .kernels = {"journal"}};
  std::vector<Count> counts;
  for (const std::string& word : std::span(found->second->words).subspan(3)) {
    if (const auto bin = pair_in(word, "at=", ",")) {
      answer.bins.push_back({bin->first, bin->second});
    } else if (const auto length = pair_in(word, "length=", ",")) {
      answer.length = Length{length->first, length->second};
    } else if (word.starts_with("cost=")) {
      answer.cost = whole_number_in<int64_t>(word.substr(word.find('=') + 1));
    } else if (std::optional<Count> count = count_stored_as(word);
               count && (count->is_none() || count->is_approx() == question.arithmetic.is_approx())) {
      counts.push_back(std::move(*count));
    } else {
      file_.refuse_damage(found->second->line);
    }
  }
  if (std::ssize(counts) !=
      (question.statistic == Statistic::by ? std::ssize(answer.bins) : std::max<int64_t>(question.terms, 1)))
    file_.refuse_damage(found->second->line);
  return answer_with(counts, question, std::move(answer));
}

Answer Journal::solve(const Question& question, std::string_view method, Context& context) {
  const auto& known = residues_[question.board.n];
  const std::optional<ResiduePlan> primes = residues_worth_keeping(question, method, !known.empty(), context);
  if (!primes) return plan::solve(question, context, method);
  Answer answer{.method = "journal", .kernels = {"journal"}};
  const auto size = static_cast<size_t>(std::max<int64_t>(question.terms, 1));
  const auto residues_of = [&](uint64_t prime, Share share) {
    std::vector<uint64_t> residues;
    if (const auto found = known.find(prime); found != known.end()) {
      for (const std::string& word : std::span(found->second->words).subspan(4))
        residues.push_back(whole_number_in<uint64_t>(word).value_or(prime));
      if (residues.size() != size || std::ranges::max(residues) >= prime)
        file_.refuse_damage(found->second->line);
      return residues;
    }
    Context own(context.share(1, [&](double done) { share.report(context, done); }));
    const Answer part = plan::solve(under_modulus(question, prime), own, method);
    std::string words = fmt::format("{} {}", heading_of("residue", question), prime);
    for (size_t i = 0; i < size; ++i)
      words += fmt::format(
          " {}", residues.emplace_back(
                     (is_one_count(question) ? part.count : part.numbers.at(i)).integer().get_ui()));
    file_.append(words);
    answer.method = part.method;
    answer.kernels = part.kernels;
    return residues;
  };
  std::vector<Count> counts;
  for (Integer& count : by_residues(*primes, residues_of, context)) counts.emplace_back(std::move(count));
  return answer_with(counts, question, std::move(answer));
}

void Journal::record(const Question& question, const Answer& answer) {
  // An infinite count comes with a cycle, and is quick to find again.
  if (answer.count.is_infinite() || std::ranges::count(answer.numbers.infinite, true) > 0) return;
  std::string words = heading_of("term", question);
  if (is_one_count(question)) words += " " + stored_form(answer.count);
  for (size_t i = 0; i < answer.numbers.size() && !is_one_count(question); ++i) {
    if (i < answer.bins.size()) words += fmt::format(" at={},{}", answer.bins[i].term, answer.bins[i].value);
    words += " " + stored_form(answer.numbers.at(i));
  }
  if (answer.length) words += fmt::format(" length={},{}", answer.length->straight, answer.length->diagonal);
  if (answer.cost) words += fmt::format(" cost={}", *answer.cost);
  file_.append(words);
}

}  // namespace wc::request
