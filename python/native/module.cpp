// waycount._core: what the package's Python functions call. _core.pyi describes it.
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "arith/crt.hpp"
#include "call.hpp"
#include "engines/simple/simple.hpp"
#include "io/output/reply_writer.hpp"
#include "listing.hpp"
#include "numbers.hpp"
#include "plan/shortlist.hpp"
#include "request/alignment_writer.hpp"
#include "request/each_board.hpp"
#include "request/each_n.hpp"
#include "request/keyword.hpp"
#include "request/respond.hpp"
#include "request/respond_align.hpp"
#include "request/respond_guess.hpp"
#include "request/scenarios.hpp"
#include "request/show.hpp"

namespace wc::python {
namespace {

struct Solved {
  Question question;
  Answer answer;
};

Solved solve_call(Call& call, Verb verb) {
  if (call.request.scenarios) bad_input("`scenarios` gives many counts; pass it to count");
  if (call.request.board.reading.each) bad_input("`each` gives many counts; pass it to count");
  Solved solved;
  call.run([&](const request::Request& request, Context& context) {
    solved.question = request::question_of(verb, request, context, verb == Verb::count);
    if (request.letters) io::check_letters(solved.question.moves);
    solved.answer = request::answer_to(solved.question, request.options, context);
    if (!solved.answer.cycle.empty()) call.runner->drop_last_warning();
    solved.question.board.stream.reset();
  });
  return solved;
}

nb::dict details_of(const Answer& answer) {
  nb::dict reply;
  reply["method"] = answer.method;
  if (const auto length = answer.length) {
    reply["steps"] = length->steps();
    reply["length"] = length->diagonal == 0 ? nb::cast(length->straight) : nb::cast(length->value());
  }
  if (answer.cost) reply["cost"] = *answer.cost;
  if (answer.score) reply["score"] = *answer.score;
  return reply;
}

nb::dict details_of(const Solved& solved) {
  nb::dict reply = details_of(solved.answer);
  if (!solved.answer.cycle.empty()) reply["cycle"] = python_route(solved.answer.cycle, solved.question.board);
  return reply;
}

nb::object listing_of(const Answer& answer, Listing::Spell spell, const Call& call) {
  return nb::cast(new Listing(answer.routes, std::move(spell), call.request.options, call.progress),
                  nb::rv_policy::take_ownership);
}

nb::list count_several(Call& call) {
  std::vector<Answer> answers;
  call.run([&](const request::Request& request, Context& context) {
    answers = request.board.reading.each ? request::answer_each_board(request, context)
                                         : request::answer_scenarios(request, context);
  });
  nb::list counts;
  for (const Answer& answer : answers) counts.append(python_count(answer.count));
  return counts;
}

nb::object count_in(const Solved& solved, const Call& call) {
  if (solved.question.statistic != Statistic::by) return python_count(solved.answer.count);
  Context caps(control_of(call.request.options));
  return python_distributions(solved.answer, 1, caps)[0];
}

nb::object count_alone(nb::handle board, const nb::dict& keywords) {
  Call call(request::kCount, board, keywords);
  if (call.request.scenarios || call.request.board.reading.each) return count_several(call);
  return count_in(solve_call(call, Verb::count), call);
}

nb::dict count_reply(nb::handle board, const nb::dict& keywords) {
  Call call(request::kCount, board, keywords);
  const Solved solved = solve_call(call, Verb::count);
  nb::dict reply = details_of(solved);
  reply[solved.question.statistic == Statistic::by ? "distribution" : "count"] = count_in(solved, call);
  return reply;
}

nb::dict atlas_reply(nb::handle board, const nb::dict& keywords) {
  Call call(request::kAtlas, board, keywords);
  Context caps(control_of(call.request.options));
  Solved solved = solve_call(call, Verb::atlas);
  const Question& question = solved.question;
  std::vector<size_t> shape(question.board.axes);
  for (int axis = 0; axis < question.board.axes; ++axis) shape[axis] = question.window.span(axis).size();
  nb::dict reply = details_of(solved);
  reply["atlas"] = python_array(std::move(solved.answer.numbers), shape, caps);
  if (question.board.unbounded) reply["origin"] = python_cell(question.window.lo, question.board);
  return reply;
}

nb::dict series_reply(nb::handle board, const nb::dict& keywords) {
  Call call(request::kSeries, board, keywords);
  Context caps(control_of(call.request.options));
  Solved solved;
  if (call.request.n_range) {
    call.run([&](const request::Request& request, Context& context) {
      request::SeriesOverN series = request::series_over_n(request, context);
      solved = {std::move(series.question), std::move(series.answer)};
    });
  } else {
    solved = solve_call(call, Verb::series);
  }
  nb::dict reply = details_of(solved);
  reply["series"] = solved.question.statistic == Statistic::by
                        ? python_distributions(std::move(solved.answer), solved.question.terms, caps)
                        : python_list(std::move(solved.answer.numbers), caps);
  return reply;
}

nb::dict routes_reply(nb::handle board, const nb::dict& keywords) {
  Call call(request::kRoutes, board, keywords);
  const Solved solved = solve_call(call, Verb::routes);
  const auto spell = [board = solved.question.board, letters = call.request.letters,
                      source = solved.answer.routes.get(),
                      letters_of = io::RouteSpeller(solved.question.moves)](const Route& route) {
    return letters ? lenient_text(letters_of(route, *source)) : python_route(route, board);
  };
  nb::dict reply = details_of(solved);
  reply["routes"] = listing_of(solved.answer, spell, call);
  return reply;
}

nb::dict align_reply(const nb::bytes& a, nb::handle b, const nb::dict& keywords) {
  Call call(request::kAlign, nb::none(), keywords);
  call.request.align.a = bytes_of(a);
  if (!b.is_none()) call.request.align.b = bytes_of(b);
  const auto problem = std::make_shared<align::Problem>();
  Answer answer;
  call.run([&](const request::Request& request, Context& context) {
    *problem = request::problem_of(request, context);
    answer = request::answer_to(*problem, request.options, context);
  });
  const auto spell = [problem](const Route& route) {
    const align::Alignment alignment = request::spell_alignment(*problem, route);
    return nb::make_tuple(lenient_text(alignment.a), lenient_text(alignment.b));
  };
  nb::dict reply = details_of(answer);
  if (problem->lists) {
    reply["routes"] = listing_of(answer, spell, call);
  } else {
    reply["count"] = python_count(answer.count);
  }
  return reply;
}

nb::str explanation(nb::handle board, const nb::dict& keywords) {
  std::string text;
  Call(request::kExplain, board, keywords).run([&](const request::Request& request, Context& context) {
    text = request::explanation_of(request, context).text;
  });
  return lenient_text(text);
}

nb::bytes picture(nb::handle board, const nb::dict& keywords, const nb::bytes& output) {
  const std::string path = bytes_of(output);
  std::string bytes;
  Call(request::kDraw, board, keywords).run([&](const request::Request& request, Context& context) {
    const draw::Kind kind = draw::kind_of_path(path);
    std::optional<io::FileOutput> file;
    if (!path.empty()) file.emplace(path);
    bytes = request::picture_of(request, kind, context);
    if (!file) return;
    file->write(bytes);
    file->commit();
  });
  return nb::bytes(bytes.data(), bytes.size());
}

nb::object simple_bits(nb::handle board, const nb::dict& keywords) {
  std::optional<double> bits;
  Call(request::kCount, board, keywords).run([&](const request::Request& request, Context& context) {
    const Question question = request::question_of(Verb::count, request, context);
    if (question.rules.simple)
      bits = question.window.empty() ? 0 : simple::count_bits(plan::system_of(question, context), context);
  });
  return bits ? nb::cast(*bits) : nb::none();
}

// The JSON reply, whose numbers are text and so of any size.
nb::str guess_reply(nb::handle sequence, const nb::dict& keywords) {
  Call call(request::kGuess, nb::none(), keywords);
  call.request.sequence = source_from(sequence, "the sequence");
  call.request.format = io::Format::json;
  io::Output reply;
  call.run([&](const request::Request& request, Context& context) {
    request::respond_guess(request, reply, context);
    if (reply.text().starts_with(R"({"order":null)")) call.runner->drop_last_warning();
  });
  return lenient_text(reply.text());
}

nb::object range_of_n(const nb::dict& keywords) {
  const std::optional<Span> range = Call(request::kSeries, nb::none(), keywords).request.n_range;
  return range ? nb::object(nb::make_tuple(range->lo, range->hi)) : nb::none();
}

nb::list keywords_of_options() {
  nb::list options;
  for (const request::Option& option : request::all_options()) {
    const bool names_file = takes_table(option);
    const unsigned commands = (option.traits & request::kCommandLineOnly) != 0 ? 0 : option.commands;
    options.append(
        nb::make_tuple(option.flag, lenient_text(request::keyword_of(option)), commands, names_file));
  }
  return options;
}

void raise_in_python(Error::Kind kind, std::string_view message) {
  const char* name = kind == Error::Kind::input      ? "InputError"
                     : kind == Error::Kind::io       ? "FileError"
                     : kind == Error::Kind::mismatch ? "VerifyError"
                                                     : "LimitError";
  const nb::module_ errors = nb::module_::import_("waycount._errors");
  const nb::object type = errors.attr(name);
  PyErr_SetObject(type.ptr(), errors.attr("with_keywords")(lenient_text(message)).ptr());
}

void translate_error(const std::exception_ptr& failure, void* /*unused*/) {
  constexpr std::string_view kNoMemory = "out of memory; ask a smaller question";
  try {
    std::rethrow_exception(failure);
  } catch (const Error& error) {
    raise_in_python(error.kind(), error.what());
  } catch (const std::bad_alloc&) {
    raise_in_python(Error::Kind::limit, kNoMemory);
  } catch (const std::length_error&) {
    raise_in_python(Error::Kind::limit, kNoMemory);
  }
}

void define_module(nb::module_& module) {
  // A daemon thread may hold an iterator when Python exits, which is no leak.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate_error);
  module.attr("version") = WAYCOUNT_VERSION;
  nb::class_<Listing>(module, "Listing")
      .def("__iter__", [](nb::handle self) { return nb::borrow(self); })
      .def("__next__", &Listing::next)
      .def("rest", &Listing::rest);

  const auto define_command = [&](const char* name, auto function) {
    module.def(name, function, nb::arg().none(), nb::arg());
  };
  define_command("count", count_alone);
  define_command("count_reply", count_reply);
  define_command("atlas_reply", atlas_reply);
  define_command("series_reply", series_reply);
  define_command("routes_reply", routes_reply);
  define_command("explanation", explanation);
  define_command("simple_bits", simple_bits);
  define_command("guess_reply", guess_reply);
  module.def("range_of_n", range_of_n);
  // Python's own conversions refuse long numbers.
  module.def("digits_of", [](nb::handle integer) { return lenient_text(digits_of(integer)); });
  module.def("integer_of",
             [](std::string_view digits) { return python_integer(Integer(std::string(digits), 10)); });
  module.def("picture", picture, nb::arg().none(), nb::arg(), nb::arg());
  module.def("align_reply", align_reply, nb::arg(), nb::arg().none(), nb::arg());

  module.def("options", keywords_of_options);
  module.def("crt_primes", [](int prime_bits, double value_bits) {
    std::vector<uint64_t> primes;
    Runner({}, {}).run([&](Context& context) { primes = crt_primes({value_bits, prime_bits}, context); });
    return primes;
  });
  module.def("crt_join", [](const std::vector<uint64_t>& primes, const std::vector<uint64_t>& residues) {
    if (primes.size() < 2 || primes.size() != residues.size()) bad_input("each prime needs one residue");
    std::optional<Integer> value;
    Runner({}, {}).run([&](Context& /*context*/) { value = crt_join(primes, residues); });
    return value ? nb::object(python_integer(*value)) : nb::none();
  });
}

}  // namespace
}  // namespace wc::python

// NOLINTNEXTLINE(performance-unnecessary-value-param)
NB_MODULE(_core, module) { wc::python::define_module(module); }
