// Transposes the blocks of a batch into lanes, runs its program there, and transposes them back.
#include <cstring>

#include "base/simd.hpp"
#include "engines/simple/ranked/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/simple/ranked/batch_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "arith/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wc::simple::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using lanes::HWY_NAMESPACE::Adder;

// Narrower vectors are taken several at a time, to share the work on indices.
constexpr size_t kBatchBytes = HWY_MAX(32, hn::MaxLanes(hn::ScalableTag<uint8_t>()));
static_assert(kBatchBytes <= kMostLanes * sizeof(uint32_t));
template <class T>
constexpr size_t kLanes = kBatchBytes / sizeof(T);
template <class T>
using Rows = std::array<size_t, kLanes<T>>;

// One limb of one block of each group.
template <class T>
struct Blocks {
  T* plane;
  const Rows<T>& rows;
  size_t size;
};

#if HWY_TARGET != HWY_SCALAR
// A square of this many values is transposed within each 128 bits of a vector.
template <class T>
constexpr size_t kSide = 16 / sizeof(T);

// 128 bits from every kSide-th row.
template <class Tag, class T>
HWY_INLINE hn::Vec<Tag> load_pieces(Tag tag, const size_t* rows, const T* at) {
  if constexpr (hn::MaxLanes(Tag()) == kSide<T>) {
    return hn::LoadU(tag, at + rows[0]);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_pieces(half, rows + hn::MaxLanes(half), at), load_pieces(half, rows, at));
  }
}

template <class Tag, class T>
HWY_INLINE void store_pieces(hn::Vec<Tag> pieces, Tag tag, const size_t* rows, T* at) {
  if constexpr (hn::MaxLanes(Tag()) == kSide<T>) {
    hn::StoreU(pieces, tag, at + rows[0]);
  } else {
    const hn::Half<Tag> half;
    store_pieces(hn::LowerHalf(half, pieces), half, rows, at);
    store_pieces(hn::UpperHalf(half, pieces), half, rows + hn::MaxLanes(half), at);
  }
}

template <class T, class Read, class Write>
HWY_INLINE void transpose_square(Read read, Write write) {
  const hn::ScalableTag<T> tag;
  if constexpr (kSide<T> == 2) {
    const auto a = read(0), b = read(1);
    write(0, hn::InterleaveLower(tag, a, b));
    write(1, hn::InterleaveUpper(tag, a, b));
  } else {
    const auto a = read(0), b = read(1), c = read(2), d = read(3);
    const auto ac_low = hn::InterleaveLower(tag, a, c), ac_high = hn::InterleaveUpper(tag, a, c);
    const auto bd_low = hn::InterleaveLower(tag, b, d), bd_high = hn::InterleaveUpper(tag, b, d);
    write(0, hn::InterleaveLower(tag, ac_low, bd_low));
    write(1, hn::InterleaveUpper(tag, ac_low, bd_low));
    write(2, hn::InterleaveLower(tag, ac_high, bd_high));
    write(3, hn::InterleaveUpper(tag, ac_high, bd_high));
  }
}
#endif

// Copies between plane[rows[lane] + i] and scratch[i * stride + lane]. Rows are too short and too many for
// the processor to foresee, so it fetches ahead, on into the rows that are coming.
template <bool kLoads, class T>
void transpose(const Blocks<T> own, T* scratch, size_t stride, [[maybe_unused]] const Blocks<T> coming) {
  const Rows<T> rows = own.rows;
  const size_t size = own.size;
#if HWY_TARGET != HWY_SCALAR
  using Tag = hn::ScalableTag<T>;
  constexpr size_t kLine = 64 / sizeof(T);
  constexpr size_t kLinesAhead = 6;
  for (size_t next = 0; next < size && size >= kSide<T>; next += kSide<T>) {
    if (next % kLine == 0) {
      const size_t ahead = next + HWY_MIN(size, kLinesAhead * kLine);
      if (ahead < size) {
        for (const size_t row : rows) __builtin_prefetch(own.plane + ahead + row);
      } else if (ahead - size < coming.size) {
        for (const size_t row : coming.rows) __builtin_prefetch(coming.plane + (ahead - size) + row);
      }
    }
    // The last square overlaps the one before it.
    const size_t at = HWY_MIN(next, size - kSide<T>);
    for (size_t lane = 0; lane < kLanes<T>; lane += hn::Lanes(Tag())) {
      T* corner = scratch + at * stride + lane;
      if constexpr (kLoads) {
        transpose_square<T>(
            [&](size_t i) HWY_ATTR { return load_pieces(Tag(), &rows[lane + i], own.plane + at); },
            [&](size_t i, hn::Vec<Tag> v) HWY_ATTR { hn::Store(v, Tag(), corner + i * stride); });
      } else {
        transpose_square<T>([&](size_t i) HWY_ATTR { return hn::Load(Tag(), corner + i * stride); },
                            [&](size_t i, hn::Vec<Tag> v)
                                HWY_ATTR { store_pieces(v, Tag(), &rows[lane + i], own.plane + at); });
      }
    }
  }
  if (size >= kSide<T>) return;
#endif
  for (size_t i = 0; i < size; ++i) {
    for (size_t lane = 0; lane < kLanes<T>; ++lane) {
      T& kept = scratch[i * stride + lane];
      T& stored = own.plane[rows[lane] + i];
      (kLoads ? kept : stored) = kLoads ? stored : kept;
    }
  }
}

template <class T>
HWY_INLINE void find_rows(const Batch& batch, const Program::Transfer& block, Rows<T>& rows) {
  const Store& store = (*batch.stores)[block.layer];
  for (size_t lane = 0; lane < kLanes<T>; ++lane)
    rows[lane] = store.block_at(batch.idle[block.layer][lane] | block.slots, block.strands, block.size);
}

template <bool kLoads, class T>
void transfer(const Batch& batch, const std::vector<Program::Transfer>& blocks, Pulse& pulse) {
  const size_t stride = kLanes<T> * batch.digits.limbs;
  const int limbs = kLoads ? batch.limbs_in : batch.digits.limbs;
  if (blocks.empty()) return;
  const auto plane = [&](const Program::Transfer& block, int limb) {
    return reinterpret_cast<T*>((*batch.stores)[block.layer].planes[limb].data());
  };
  std::array<Rows<T>, 2> rows;
  find_rows<T>(batch, blocks[0], rows[0]);
  for (size_t i = 0; i < blocks.size(); ++i) {
    const Program::Transfer& block = blocks[i];
    const Program::Transfer& next = blocks[HWY_MIN(i + 1, blocks.size() - 1)];
    find_rows<T>(batch, next, rows[(i + 1) % 2]);
    T* scratch = reinterpret_cast<T*>(batch.scratch) + block.place * stride;
    if (limbs < batch.digits.limbs) std::memset(scratch, 0, block.size * stride * sizeof(T));
    for (int limb = 0; limb < limbs; ++limb) {
      const Blocks<T> own{plane(block, limb), rows[i % 2], block.size};
      transpose<kLoads, T>(own, scratch + limb * kLanes<T>, stride,
                           limb + 1 < limbs ? Blocks<T>{plane(block, limb + 1), own.rows, own.size}
                                            : Blocks<T>{plane(next, 0), rows[(i + 1) % 2], next.size});
    }
    pulse(static_cast<int64_t>(block.size) * limbs);
  }
}

template <class T, bool kSpareBit>
struct ResidueSum {
  using Lane = T;
  Adder<T, kSpareBit> adder;

  static constexpr size_t stride() { return kLanes<T>; }
  HWY_INLINE void operator()(T* sum, const T* term) const {
    const hn::ScalableTag<T> tag;
    for (size_t lane = 0; lane < kLanes<T>; lane += hn::Lanes(tag)) {
      hn::Store(adder(hn::Load(tag, sum + lane), hn::Load(tag, term + lane)), tag, sum + lane);
    }
  }
};

struct LimbSum {
  using Lane = uint32_t;
  size_t limbs;

  [[nodiscard]] size_t stride() const { return limbs * kLanes<Lane>; }
  HWY_INLINE void operator()(Lane* sum, const Lane* term) const {
    const hn::ScalableTag<Lane> tag;
    const auto mask = hn::Set(tag, (Lane{1} << kLimbBits) - 1);
    for (size_t lane = 0; lane < kLanes<Lane>; lane += hn::Lanes(tag)) {
      auto carry = hn::Zero(tag);
      for (size_t at = lane; at < stride(); at += kLanes<Lane>) {
        const auto total = hn::Add(hn::Add(hn::Load(tag, sum + at), hn::Load(tag, term + at)), carry);
        hn::Store(hn::And(total, mask), tag, sum + at);
        carry = hn::ShiftRight<kLimbBits>(total);
      }
    }
  }
};

// The quotient by the modulus is below 2^16, so in floats it is off by under 0.02. Taken a little too low, it
// leaves a remainder below twice the modulus.
void scale(uint32_t* to, const uint32_t* from, size_t size, const Digits& digits) {
  const hn::ScalableTag<uint32_t> tag;
  const hn::ScalableTag<int32_t> signed_tag;
  const hn::ScalableTag<float> float_tag;
  const auto modulus = hn::Set(tag, static_cast<uint32_t>(digits.modulus->word()));
  const auto weight = hn::Set(tag, digits.skip_weight);
  const auto ratio =
      hn::Set(float_tag, static_cast<float>(1.0 * digits.skip_weight / digits.modulus->word()));
  const auto margin = hn::Set(float_tag, 0.05F);
  for (size_t i = 0; i < size; i += hn::Lanes(tag)) {
    const auto value = hn::Load(tag, from + i);
    const auto guess = hn::MulSub(hn::ConvertTo(float_tag, hn::BitCast(signed_tag, value)), ratio, margin);
    const auto quotient = hn::BitCast(tag, hn::ConvertTo(signed_tag, guess));
    const auto rest = hn::Sub(hn::Mul(value, weight), hn::Mul(quotient, modulus));
    hn::Store(hn::Min(rest, hn::Sub(rest, modulus)), tag, to + i);
  }
}

template <class Sum>
void run_program(const Batch& batch, const Sum add, Context& context) {
  using T = typename Sum::Lane;
  Pulse pulse(context);
  transfer<true, T>(batch, batch.program->loads, pulse);
  const size_t stride = add.stride();
  for (const Program::Step& step : batch.program->steps) {
    T* to = reinterpret_cast<T*>(batch.scratch) + step.to * stride;
    const T* from = reinterpret_cast<T*>(batch.scratch) + step.from * stride;
    const size_t size = step.size;
    if (step.action == Recipe::Action::clear) {
      std::memset(to, 0, size * stride * sizeof(T));
    } else if (step.action == Recipe::Action::copy) {
      std::memcpy(to, from, size * stride * sizeof(T));
    } else if (step.action == Recipe::Action::scale) {
      if constexpr (sizeof(T) == 4) scale(to, from, size * stride, batch.digits);
    } else if (step.table == nullptr) {
      for (size_t i = 0; i < size * stride; i += stride) add(to + i, from + i);
    } else {
      for (const RankPair pair : std::span(step.table, size))
        add(to + pair.to * stride, from + pair.from * stride);
    }
    pulse(static_cast<int64_t>(size));
  }
  transfer<false, T>(batch, batch.program->stores, pulse);
}

}  // namespace

int bytes_of_batch() { return kBatchBytes; }

void run_lanes(const Batch& batch, Context& context) {
  const Digits& digits = batch.digits;
  if (!digits.modulus) return run_program(batch, LimbSum{static_cast<size_t>(digits.limbs)}, context);
  if (digits.bytes_each() == 4) {
    return run_program(batch, ResidueSum<uint32_t, true>{Adder<uint32_t, true>(*digits.modulus)}, context);
  }
  run_program(batch, ResidueSum<uint64_t, false>{Adder<uint64_t, false>(*digits.modulus)}, context);
}

}  // namespace wc::simple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wc::simple {

int batch_bytes(Simd simd) { return WAYCOUNT_DISPATCH(simd, bytes_of_batch)(); }

void run_batch(const Batch& batch, Context& context) {
  WAYCOUNT_DISPATCH(context.simd(), run_lanes)(batch, context);
}

}  // namespace wc::simple
#endif
