// The insides of the public values.
#pragma once

#include "model/setting.hpp"
#include "waycount/waycount.hpp"

namespace waycount {

struct Board::Parts {
  wc::Board board;
};

struct Atlas::Parts {
  wc::Box box;
  int axes = 2;
  wc::Numbers numbers;
  bool is_modular = false;

  [[nodiscard]] size_t index(Cell cell) const;
};

struct Access {
  static const wc::Board& inside(const Board& board) { return board.parts_->board; }
  static Board wrap(wc::Board board) {
    return Board(std::make_shared<Board::Parts>(Board::Parts{std::move(board)}));
  }
  static Atlas wrap(const wc::Setting& setting, wc::Numbers numbers) {
    return Atlas(std::make_shared<Atlas::Parts>(Atlas::Parts{
        setting.window, setting.board.axes, std::move(numbers), setting.arithmetic.is_modular()}));
  }
};

}  // namespace waycount
