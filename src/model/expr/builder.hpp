// Makes the nodes that the parser finds: it checks their types, folds constants, and keeps the limits.
#pragma once

#include <optional>

#include "model/expr/syntax.hpp"

namespace wc::expr {

/// The exact value of a `constant` that is a number, or of a `large` node.
std::optional<Integer> integer_of(const Node& node);
Node integer_node(const Integer& integer, Place place);

/// Throws if the node is a tuple or a longer text. A text of one symbol or none becomes a constant.
Node single(Node node);
Node operation(Op op, std::vector<Node> args, Place place, Value number = 0);
Node operation(Op op, Node a, Node b, Place place);
/// Tuples can be equal or not.
Node comparison(Op op, Node a, Node b, const Place& place);
/// `items` is a tuple, a text, or one value.
Node membership(Node item, Node items, const Place& place);

}  // namespace wc::expr
