#include "policies/network/native/terms.hpp"

#include <utility>

#define HWY_TARGET_INCLUDE "policies/network/native/terms.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

/// The most that is read or written past what counts.
constexpr std::size_t overrun = 64;

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL  // which can compress bytes
constexpr hn::RebindToSigned<decltype(floats)> integers;

HWY_INLINE auto integers_at(const std::uint8_t* bytes) {
  return hn::PromoteTo(integers, hn::LoadU(hn::Rebind<std::uint8_t, decltype(floats)>(), bytes));
}

/// Writes a term for each change in a row, and returns their number.
HWY_INLINE std::size_t find_changes(const std::uint8_t* row, int dense, std::int32_t* indices, float* factors) {
  constexpr hn::Repartition<std::uint8_t, decltype(floats)> bytes;
  constexpr int step = hn::MaxLanes(bytes);
  std::size_t count = 0;
  for (int i = 0; i < dense; i += step) {
    const auto now = hn::LoadU(bytes, row + i);
    const auto before = hn::IfThenZeroElse(hn::FirstN(bytes, i == 0 ? 1 : 0), hn::LoadU(bytes, row + i - 1));
    const auto changed = hn::And(now != before, hn::FirstN(bytes, std::min(step, dense - i)));
    alignas(step) std::array<std::array<std::uint8_t, step>, 3> kept;
    hn::Store(hn::Compress(hn::Iota(bytes, 0), changed), bytes, kept[0].data());
    hn::Store(hn::Compress(now, changed), bytes, kept[1].data());
    hn::Store(hn::Compress(before, changed), bytes, kept[2].data());
    const std::size_t found = hn::CountTrue(bytes, changed);
    std::size_t done = 0;
    do {
      const auto change = integers_at(&kept[1][done]) - integers_at(&kept[2][done]);
      hn::StoreU(integers_at(&kept[0][done]) + hn::Set(integers, i), integers, indices + count + done);
      hn::StoreU(hn::ConvertTo(floats, change), floats, factors + count + done);
    } while ((done += lanes) < found);
    count += found;
  }
  return count;
}
#else
/// By a byte, the places of its ones.
constexpr auto places_of_ones = [] {
  std::array<std::array<std::int32_t, 8>, 256> places{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0, count = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) places[byte][count++] = bit;
    }
  }
  return places;
}();

HWY_INLINE std::size_t find_changes(const std::uint8_t* row, int dense, std::int32_t* indices, float* factors) {
  constexpr hn::CappedTag<std::uint8_t, 32> bytes;
  constexpr hn::CappedTag<std::int32_t, 8> places;
  constexpr int step = hn::MaxLanes(bytes);
  std::size_t count = 0;
  if (dense > 0 && row[0] != 0) {
    indices[0] = 0;
    factors[count++] = static_cast<float>(row[0]);
  }
  const std::size_t first = count;
  for (int i = 1; i < dense; i += step) {
    const auto changed = hn::LoadU(bytes, row + i) != hn::LoadU(bytes, row + i - 1);
    const std::uint64_t bits = hn::BitsFromMask(bytes, hn::And(changed, hn::FirstN(bytes, std::min(step, dense - i))));
    for (int part = 0; part < step; part += 8) {
      const std::uint64_t byte = bits >> part & 0xFF;
      for (std::size_t k = 0; k < 8; k += hn::MaxLanes(places)) {
        const auto found = hn::LoadU(places, &places_of_ones[byte][k]) + hn::Set(places, i + part);
        hn::StoreU(found, places, indices + count + k);
      }
      count += hwy::PopCount(byte);
    }
  }
  for (std::size_t term = first; term < count; ++term)
    factors[term] = static_cast<float>(row[indices[term]] - row[indices[term] - 1]);
  return count;
}
#endif

void find_terms(const BatchView& rows, bool in_bytes, Terms& terms) {
  const int largest = in_bytes ? UINT8_MAX : UINT16_MAX;
  const auto dense = static_cast<int>(rows.dense.width);
  std::size_t most = rows.dense.items.size() + rows.sparse.items.size() + overrun;
  for (const Feature feature : rows.sparse.items) most += in_bytes ? feature.weight / UINT8_MAX : 0;
  terms.indices.resize(std::max(terms.indices.size(), most));
  terms.factors.resize(terms.indices.size());
  terms.starts.resize(rows.size() + 1);
  terms.padded.resize(std::max(terms.padded.size(), rows.dense.items.size() + 2 * overrun));
  const std::uint8_t* bytes = &terms.padded[overrun];
  std::ranges::copy(rows.dense.items, &terms.padded[overrun]);
  std::int32_t* indices = terms.indices.data();
  float* factors = terms.factors.data();
  std::size_t count = 0;
  for (std::size_t row = 0; row < rows.size(); ++row, bytes += dense) {
    count += find_changes(bytes, dense, indices + count, factors + count);
    for (const auto [index, weight] : rows.sparse[row]) {
      int left = weight;
      do {
        indices[count] = dense + index;
        factors[count++] = static_cast<float>(std::min(left, largest));
      } while ((left -= largest) > 0);
    }
    terms.starts[row + 1] = count;
  }
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(find_terms);

void Terms::find(const BatchView& rows, bool in_bytes) { HWY_DYNAMIC_DISPATCH(find_terms)(rows, in_bytes, *this); }

void TermsByIndex::sort(const Terms& terms, int table_rows, std::ptrdiff_t stride) {
  ends.assign(table_rows, 0);
  for (const int index : std::span(terms.indices).first(terms.starts.back())) ++ends[index];
  used.resize(table_rows);
  std::size_t count = 0;
  for (int index = 0, start = 0; index < table_rows; ++index) {
    used[count] = index;
    count += ends[index] > 0 ? 1 : 0;
    start += std::exchange(ends[index], start);
  }
  used.resize(count);
  sorted.resize(std::max(sorted.size(), terms.starts.back()));
  for (std::size_t row = 0, term = 0; row + 1 < terms.starts.size(); ++row) {
    for (const std::size_t end = terms.starts[row + 1]; term < end; ++term)
      sorted[ends[terms.indices[term]]++] = {static_cast<int>(row * stride), terms.factors[term]};
  }
}

}  // namespace palestra::native
#endif
