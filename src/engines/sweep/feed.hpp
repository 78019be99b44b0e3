// Deals out a frame's bands in order, each with its origins and goals, reading the board's stream if it
// has one. A stream's marks and height are known only as far as it has been read.
#pragma once

#include "engines/sweep/band.hpp"

namespace wc::sweep {

/// Whether routes begin on every cell; whether every cell's count is added to the answer.
bool starts_everywhere(const Layout& layout);
bool ends_everywhere(const Layout& layout);

class Feed {
 public:
  Feed(const Layout& layout, int64_t height, Context& context);

  /// Sets all of the next band but its bits and spans. False after the last. One thread at a time.
  bool next(Band& band);
  /// Deals no more: a stream that has failed must not be read again.
  void close() { finished_ = true; }

  /// What the feed and one band take on a board without a shape.
  static double bytes(const Layout& layout, int64_t height);

 private:
  /// One of the question's sets of ends, in the frame's terms.
  struct Spots {
    const Ends* ends = nullptr;
    std::vector<Spot> listed{};
    size_t dealt = 0;
    bool seen_mark = false;
  };

  void add(Spots& spots, Cell cell, int64_t slot) const;
  void list_numbered(int64_t goals, const std::function<Cell(int64_t)>& goal);
  void list(Spots& spots, const Ends& ends) const;
  void read_rows(Band& band);
  void deal(Spots& spots, const Band& band, std::vector<Spot>& out) const;
  void deal_marks(Band& band);

  const Layout& layout_;
  const Board& board_;
  int64_t height_;
  Context& context_;
  /// The frame's box; on a stream of unknown height, cut once the last row has been read.
  Box box_;
  int64_t next_row_ = 0;
  bool finished_ = false;
  Spots origins_;
  Spots goals_;
  /// A stream is read one row ahead, to tell which band is the last.
  BitGrid row_ahead_;
  Marks marks_;
};

}  // namespace wc::sweep
