#include "engines/simple/ranked/passes.hpp"

#include <algorithm>
#include <bit>

namespace wc::simple {
namespace {

uint32_t slots_of(const uint32_t* slots, uint32_t ports) {
  uint32_t set = 0;
  for (; ports != 0; ports &= ports - 1) set |= slots[std::countr_zero(ports)];
  return set;
}

}  // namespace

void Pass::fill(size_t number, Batch& batch) const {
  const auto [kind, first] = batches[number];
  batch.program = &kind->program;
  for (int layer = 0; layer < kLayers; ++layer) {
    for (size_t lane = 0; lane < lanes && !idle_slots[layer].empty(); ++lane) {
      const uint32_t group = kind->groups[std::min(first + lane, kind->groups.size() - 1)];
      batch.idle[layer][lane] = slots_of(idle_slots[layer].data(), group);
    }
  }
}

// Idle ports keep their slots, which is what keeps the groups apart. New ports take the lowest free ones.
Slots PassWriter::slots_after(int layer, int left, int right, const Site& last) const {
  Slots slots(last.ports, 0);
  if ((layers_ >> layer & 1) != 0) {
    std::copy_n(slots_[layer].begin(), left, slots.begin());
    std::copy_n(slots_[layer].rbegin(), right, slots.rbegin());
  }
  uint32_t taken = 0;
  for (const uint32_t slot : slots) taken |= slot;
  const int fork = (layer & kDeferred) != 0 ? last.place + int{last.after_fork} : -1;
  for (int port = 0; port < last.ports; ++port) {
    if (slots[port] != 0 || port == fork) continue;
    slots[port] = ~taken & (taken + 1);
    taken |= slots[port];
  }
  return slots;
}

Program PassWriter::program_of(const Recipe& recipe, int first_port, int left_strands, int idle_strands) {
  Program program;
  std::vector<size_t> places{0};
  for (const Recipe::Register& shape : recipe.registers) {
    places.push_back(places.back() + static_cast<size_t>(sweep_.families[shape.layer].patterns(
                                         idle_strands + shape.strands)));
  }
  program.scratch = places.back();
  const auto size_of = [&](int place) { return places[place + 1] - places[place]; };
  const auto bind = [&](const std::vector<Recipe::Binding>& blocks, const std::array<Slots, kLayers>& slots) {
    std::vector<Program::Transfer> transfers;
    transfers.reserve(blocks.size());
    for (const auto& [layer, ports, place] : blocks) {
      transfers.push_back({layer, slots_of(slots[layer].data() + first_port, ports),
                           idle_strands + std::popcount(ports), places[place], size_of(place)});
    }
    return transfers;
  };
  program.loads = bind(recipe.inputs, slots_);
  program.stores = bind(recipe.outputs, next_slots_);
  program.steps.reserve(recipe.steps.size());
  for (const Recipe::Step& step : recipe.steps) {
    Program::Step bound{step.action, places[step.to], places[step.from], size_of(step.to)};
    if (step.change != Change::none) {
      const Recipe::Register from = recipe.registers[step.from];
      const std::vector<RankPair>& table =
          tables_.table(sweep_.families[from.layer], sweep_.families[recipe.registers[step.to].layer],
                        idle_strands + from.strands, step.change, left_strands + step.place);
      bound.size = table.size();
      bound.table = table.data();
    }
    if (bound.size > 0) program.steps.push_back(bound);
    pulse_(static_cast<int64_t>(bound.size));
  }
  return program;
}

std::vector<Pass::Kind> PassWriter::kinds_of(std::span<const Site> sites, int left, int right) {
  const std::array<Recipe, 2> recipes{recipe_for(sites, layers_, 0, weighs_skips_),
                                      recipe_for(sites, layers_, 1, weighs_skips_)};
  std::vector<Pass::Kind> kinds((left + 1) * (right + 1));
  for (int i = 0; i < kinds.size(); ++i) {
    const int strands = i / (right + 1) + i % (right + 1);
    kinds[i].program = program_of(recipes[strands % 2], left, i / (right + 1), strands);
  }
  for (uint32_t idle = 0; idle < 1U << (left + right); ++idle) {
    const int on_right = std::popcount(idle >> left);
    kinds[(std::popcount(idle) - on_right) * (right + 1) + on_right].groups.push_back(idle);
  }
  std::ranges::sort(kinds, std::greater(), [](const Pass::Kind& kind) { return kind.program.scratch; });
  return kinds;
}

Pass PassWriter::next(std::span<const Site> sites) {
  const Site& last = sites.back();
  const int left = sites[0].place;
  const int right = last.ports - last.place - last.ports_out();
  Pass pass;
  for (int layer = 0; layer < kLayers; ++layer) {
    if (last.has_layer(layer)) next_slots_[layer] = slots_after(layer, left, right, last);
    if (((last.layers | layers_) >> layer & 1) == 0) continue;
    Slots& idle = pass.idle_slots[layer] = last.has_layer(layer) ? next_slots_[layer] : slots_[layer];
    idle.erase(idle.begin() + left, idle.end() - right);
  }
  pass.kinds = kinds_of(sites, left, right);
  pass.lanes = lanes_;
  for (const Pass::Kind& kind : pass.kinds) {
    for (size_t i = 0; i < kind.groups.size(); i += lanes_) pass.batches.emplace_back(&kind, i);
  }
  slots_.swap(next_slots_);
  layers_ = last.layers;
  return pass;
}

}  // namespace wc::simple
