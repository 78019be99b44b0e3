// Runs the sites on names of blocks. A block that only moves keeps its register, and a sum is made in the
// register of a term that nothing else needs, so an ordinary cell costs about one addition for each state.
#include "engines/simple/ranked/recipe.hpp"

#include <algorithm>
#include <bit>

namespace wc::simple {
namespace {

constexpr int kZero = -1;

class RecipeWriter {
 public:
  // A fork before the sites owns the first active port.
  RecipeWriter(int ports, uint8_t layers, int idle_parity, bool weighs_skips)
      : ports_(ports),
        layers_(layers),
        idle_parity_(idle_parity),
        weighs_skips_(weighs_skips),
        blocks_(kLayers << ports, kZero) {
    each_block(0, [&](int layer, unsigned occupied, int& place) {
      place = take(layer, occupied);
      recipe_.inputs.push_back({layer, occupied, place});
    });
  }

  // `place` is the site's among the active ports.
  void apply(const Site& site, int place) {
    const int ports = ports_ - site.ports_in() + site.ports_out();
    std::vector<int> next(kLayers << ports, kZero);
    std::vector<Turn> turns = turns_at(site, layers_);
    // Sums that read other layers go first, and a block is read before it is added to.
    const auto order = [](const Turn& turn) {
      return std::tuple((turn.to_layer & kDeferred) == 0, -turn.to_layer, turn.to_ports);
    };
    std::ranges::stable_sort(turns, {}, order);
    for (unsigned rest = 0; rest < 1U << (ports_ - site.ports_in()); ++rest) {
      const unsigned left = rest & ((1U << place) - 1);
      const auto around = [&](unsigned own, int width) {
        return left | (rest >> place << width | own) << place;
      };
      const auto source = [&](const Turn& turn) {
        return blocks_[turn.from_layer << ports_ | around(turn.from_ports, site.ports_in())];
      };
      for (const Turn& turn : turns) hold(source(turn));
      for (int layer = 0; layer < kLayers; ++layer) {
        for (unsigned own = 0; own < 1U << site.ports_in(); ++own) release(source({layer, own}));
      }
      for (size_t i = 0; i < turns.size(); ++i) {
        const Turn& turn = turns[i];
        if (source(turn) != kZero) {
          const Recipe::Action action =
              turn.skips && weighs_skips_ ? Recipe::Action::scale : Recipe::Action::add;
          terms_.push_back({action, 0, source(turn), turn.change, std::popcount(left) + turn.offset});
        }
        if (terms_.empty() || (i + 1 < turns.size() && order(turns[i + 1]) == order(turn))) continue;
        const unsigned occupied = around(turn.to_ports, site.ports_out());
        next[turn.to_layer << ports | occupied] = sum_terms(turn.to_layer, occupied);
      }
    }
    blocks_ = std::move(next);
    ports_ = ports;
    layers_ = site.layers;
  }

  Recipe finish(int fork) {
    each_block(fork, [&](int layer, unsigned occupied, int& place) {
      if (place == kZero) {
        place = take(layer, occupied);
        recipe_.steps.push_back({Recipe::Action::clear, place, place});
      }
      recipe_.outputs.push_back({layer, occupied, place});
    });
    return std::move(recipe_);
  }

 private:
  // Loose strands decide the parity of all strands, and a deferred state lacks the fork's port.
  template <class Visit>
  void each_block(int fork, Visit visit) {
    for (int layer = 0; layer < kLayers; ++layer) {
      for (unsigned occupied = 0; occupied < 1U << ports_ && (layers_ >> layer & 1) != 0; ++occupied) {
        const int loose = std::popcount(static_cast<unsigned>(layer & kFinalLayer));
        if ((std::popcount(occupied) + idle_parity_ + loose) % 2 != 0) continue;
        if ((layer & kDeferred) != 0 && (occupied >> fork & 1) != 0) continue;
        visit(layer, occupied, blocks_[layer << ports_ | occupied]);
      }
    }
  }

  std::vector<int>& spares(Recipe::Register shape) {
    const size_t index = shape.strands * kLayers + shape.layer;
    if (index >= spares_.size()) spares_.resize(index + 1);
    return spares_[index];
  }

  int take(int layer, unsigned occupied) {
    const Recipe::Register shape{layer & ~kDeferred, std::popcount(occupied)};
    std::vector<int>& spare = spares(shape);
    if (spare.empty()) {
      spare.push_back(static_cast<int>(users_.size()));
      recipe_.registers.push_back(shape);
      users_.push_back(0);
    }
    const int place = spare.back();
    spare.pop_back();
    hold(place);
    return place;
  }

  void hold(int place) {
    if (place != kZero) ++users_[place];
  }

  void release(int place) {
    if (place != kZero && --users_[place] == 0) spares(recipe_.registers[place]).push_back(place);
  }

  // Returns a register that holds the first term, if that needs no table, and else zeros.
  int begin_sum(int layer, unsigned occupied) {
    const Recipe::Step first = terms_.front();
    if (first.change != Change::none) {
      const int sum = take(layer, occupied);
      recipe_.steps.push_back({Recipe::Action::clear, sum, sum});
      return sum;
    }
    terms_.erase(terms_.begin());
    const bool scales = first.action == Recipe::Action::scale;
    const bool stays = users_[first.from] == 1 || (terms_.empty() && !scales);
    const int sum = stays ? first.from : take(layer, occupied);
    if (scales || !stays)
      recipe_.steps.push_back({scales ? first.action : Recipe::Action::copy, sum, first.from});
    if (!stays) release(first.from);
    return sum;
  }

  // At most one term is scaled.
  int sum_terms(int layer, unsigned occupied) {
    std::iter_swap(terms_.begin(), std::ranges::min_element(terms_, {}, [&](const Recipe::Step& term) {
                     return std::tuple(term.action != Recipe::Action::scale, term.change != Change::none,
                                       users_[term.from]);
                   }));
    const int sum = begin_sum(layer, occupied);
    for (Recipe::Step& term : terms_) {
      term.to = sum;
      recipe_.steps.push_back(term);
      release(term.from);
    }
    terms_.clear();
    return sum;
  }

  int ports_;
  uint8_t layers_;
  int idle_parity_;
  bool weighs_skips_;
  // The register of each layer and occupancy.
  std::vector<int> blocks_;
  std::vector<int> users_;
  std::vector<std::vector<int>> spares_;
  std::vector<Recipe::Step> terms_;
  Recipe recipe_;
};

}  // namespace

int active_ports(std::span<const Site> sites) {
  return int{sites[0].left} + static_cast<int>(std::ranges::count(sites, true, &Site::up));
}

Recipe recipe_for(std::span<const Site> sites, uint8_t layers, int idle_parity, bool weighs_skips) {
  RecipeWriter writer(active_ports(sites), layers, idle_parity, weighs_skips);
  for (const Site& site : sites) writer.apply(site, site.place - sites[0].place);
  return writer.finish(sites.back().place - sites[0].place + int{sites.back().after_fork});
}

}  // namespace wc::simple
