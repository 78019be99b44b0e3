// Numbers between C++ and Python. Big integers cross in hexadecimal, which takes linear time and is free
// of Python's limit on decimal digits.
#pragma once

#include <string>
#include <vector>

#include "gil.hpp"
#include "model/answer.hpp"

namespace wc::python {

/// The decimal digits of a Python int.
std::string digits_of(nb::handle integer);

nb::object python_integer(const Integer& value);
/// An int, a Decimal if it is approximate, or math.inf.
nb::object python_count(const Count& count);
/// These two use the numbers up, within the memory cap and the timeout of `caps`.
nb::list python_list(Numbers numbers, Context& caps);
nb::object python_array(Numbers numbers, const std::vector<size_t>& shape, Context& caps);

/// Under `by`: a dict for each term.
nb::list python_distributions(Answer answer, int64_t terms, Context& caps);

}  // namespace wc::python
