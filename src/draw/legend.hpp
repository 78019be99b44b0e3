// The colour scale, and a key for each other thing that the picture shows.
#pragma once

#include <functional>

#include "draw/scene.hpp"

namespace wc::draw {

class Legend {
 public:
  Legend(const Scene& scene, double width, double em);

  [[nodiscard]] double height() const { return next_.y + 1.6 * em_; }
  void paint(Canvas& canvas, Point corner) const;

 private:
  /// Paints a key's symbol round a centre.
  using Symbol = std::function<void(Canvas&, Point)>;
  struct Key {
    std::string label;
    Symbol symbol;
    Point place;
  };

  void add(std::string label, Symbol symbol);
  void add_tile_keys();
  void add_mark_keys();
  void paint_scale(Canvas& canvas, Point corner) const;

  const Scene& scene_;
  double width_;
  double em_;
  Point next_;
  std::vector<Key> keys_;
};

}  // namespace wc::draw
