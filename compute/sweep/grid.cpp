#include "compute/sweep/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"
#include "compute/scene/unit_table.h"
#include "compute/scene/units.h"

namespace fluxarium::sweep {
namespace {

struct Amount {
  double number = 0;
  std::string unit;
};

/// Empty unless it begins with a finite number.
std::optional<Amount> amountIn(std::string_view typed) {
  const std::string text = plainText(typed);
  const char* const last = text.data() + text.size();
  Amount amount;
  const auto [end, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), last, amount.number);
  amount.unit = trimmed({end, last});
  return error == std::errc{} && std::isfinite(amount.number) ? std::optional{amount} : std::nullopt;
}

void giveOneUnit(Amount& from, Amount& to) {
  if (from.unit == to.unit) {
    return;
  }
  if (from.unit.empty() || to.unit.empty()) {
    // "1:2GHz" would start at 1 Hz.
    if ((from.unit.empty() ? from : to).number != 0) {
      throw InputError("one end of the range has a unit and the other has none; give both a unit");
    }
    from.unit = to.unit = from.unit + to.unit;
  } else if (parseUnit(from.unit)) {
    to.number = parseQuantity(fmt::format("{} {}", to.number, to.unit), from.unit);
  } else {
    throw InputError(fmt::format("\"{}\" is not a known unit", abridged(from.unit)));
  }
}

std::vector<std::string> rangeIn(std::string_view text) {
  const std::size_t first = text.find(':');
  const std::size_t last = text.rfind(':');
  std::optional<Amount> from = amountIn(text.substr(0, first));
  std::optional<Amount> to = amountIn(text.substr(first + 1, last - first - 1));
  const std::optional<Amount> count = amountIn(text.substr(last + 1));
  if (std::ranges::count(text, ':') != 2 || !from || !to) {
    throw InputError("a range is FROM:TO:COUNT, as in 1GHz:2GHz:5");
  }
  if (!count || !count->unit.empty() || count->number != std::floor(count->number) || count->number < 1 ||
      count->number > kMostCases) {
    throw InputError(
        fmt::format("the last part of FROM:TO:COUNT is how many values there are, from 1 to {}", kMostCases));
  }
  giveOneUnit(*from, *to);
  std::vector<std::string> values;
  const double scale = std::max(std::abs(from->number), std::abs(to->number));
  for (int index = 0; index < count->number; ++index) {
    const double number = std::lerp(from->number, to->number, index / std::max(count->number - 1, 1.0));
    const bool isZero = std::abs(number) < 1e-14 * scale && number != from->number && number != to->number;
    values.push_back(fmt::format("{:.12g}{}{}", isZero ? 0 : number, from->unit.empty() ? "" : " ", from->unit));
  }
  return values;
}

}  // namespace

Variation parseVariation(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || trimmed(text.substr(0, equals)).empty()) {
    throw InputError("expected KEY=A,B,C or KEY=FROM:TO:COUNT");
  }
  Variation variation{.key = std::string{trimmed(text.substr(0, equals))}};
  const std::string list = fmt::format("[{}]", text.substr(equals + 1));
  const auto parts = splitBracketed(list, '[');
  if (!parts) {
    throw InputError("its brackets or quotes do not match");
  }
  if (parts->empty() || std::ranges::any_of(*parts, &std::string_view::empty)) {
    throw InputError("a value is empty");
  }
  for (const std::string_view part : *parts) {
    if (part.find(':') == std::string_view::npos || !amountIn(part)) {
      variation.values.emplace_back(part);
    } else if (parts->size() == 1) {
      variation.values = rangeIn(part);
    } else {
      throw InputError("commas separate a list's values, so a range can have none; write decimal points");
    }
  }
  return variation;
}

Grid::Grid(std::vector<Variation> all) : variations{std::move(all)} {
  for (const Variation& variation : variations) {
    if (std::ranges::count(variations, variation.key, &Variation::key) > 1) {
      throw InputError(fmt::format("--vary names {} twice", variation.key));
    }
    if (size *= variation.values.size(); size > kMostCases) {
      throw InputError(fmt::format("--vary makes more than {} cases; split the sweep", kMostCases));
    }
  }
}

const std::string& Grid::valueOf(std::size_t index, std::size_t variation) const {
  for (std::size_t later = variation + 1; later < variations.size(); ++later) {
    index /= variations[later].values.size();
  }
  const std::vector<std::string>& values = variations[variation].values;
  return values[index % values.size()];
}

std::vector<std::string> Grid::assignmentsOf(std::size_t index) const {
  std::vector<std::string> assignments(variations.size());
  for (std::size_t variation = 0; variation < variations.size(); ++variation) {
    assignments[variation] = variations[variation].key + '=' + valueOf(index, variation);
  }
  return assignments;
}

}  // namespace fluxarium::sweep
