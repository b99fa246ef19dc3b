#include "gui/plots/axis.h"

#include <algorithm>
#include <cmath>

#include "compute/scene/units.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

using Labels = Ticks::Labels;

constexpr double kSlack = 1e-6;  // Rounding must not put the tick at either end out of range.
constexpr double kFarBelow = -1e3;

QString powerOfTen(int exponent) {
  const QString raised = "⁰¹²³⁴⁵⁶⁷⁸⁹";
  QString text = exponent < 0 ? "10⁻" : "10";
  for (const QChar digit : QString::number(std::abs(exponent))) {
    text += raised[digit.digitValue()];
  }
  return text;
}

QString numberText(double value) {
  return QString::number(value, 'g', 12);
}

QString joined(const QString& number, const QString& unit) {
  return unit.isEmpty() || unit.startsWith(u'°') ? number + unit : number + ' ' + unit;
}

QString unitText(const std::string& unit) {
  return toQt(withSuperscripts(unit));
}

Ticks linearTicks(const Axis& axis, double count, Labels labels) {
  const Measure& measure = axis.measure;
  const double reach = std::max(std::abs(axis.range.min), std::abs(axis.range.max));
  DisplayUnit unit = measure.isSi ? displayUnitFor(reach, measure.unit) : DisplayUnit{measure.unit, measure.inUnit};
  // For a unit that takes no prefix. An M beside "Mscf" would be a thousand to some readers and a million to others.
  const auto decade = static_cast<int>(std::floor(std::log10(reach / unit.inSi) + kSlack));
  const int power = decade >= 6 || decade < -3 ? 3 * static_cast<int>(std::floor(decade / 3.0)) : 0;
  unit.inSi *= std::pow(10.0, power);

  const double low = axis.range.min / unit.inSi;
  const double high = axis.range.max / unit.inSi;
  const double wanted = (high - low) / std::max(count, 1.5);
  const double suited = axis.tick / unit.inSi;
  double step = suited > 0.5 * wanted && suited < 2.5 * wanted ? suited : roundUpToStep(wanted);
  while (std::floor(high / step + kSlack) - std::ceil(low / step - kSlack) < 1) {
    step = roundUpToStep(0.35 * step);
  }
  Ticks ticks{.unit = unitText(unit.symbol)};
  const QString factor = power == 0 ? QString{} : powerOfTen(power);
  const std::int64_t last = std::llround(std::floor(high / step + kSlack));
  for (std::int64_t index = std::llround(std::ceil(low / step - kSlack)); index <= last; ++index) {
    QString label = numberText(static_cast<double>(index) * step);
    label += power != 0 && index != 0 && labels != Labels::Scaled ? "×" + factor : QString{};
    ticks.all.push_back({static_cast<double>(index) * step * unit.inSi,
                         labels == Labels::WithUnit ? joined(label, ticks.unit) : label});
  }
  if (labels == Labels::Scaled && power != 0) {
    ticks.unit = joined(factor, ticks.unit);
  }
  return ticks;
}

QString decadeLabel(int multiple, int decade, bool plain) {
  if (plain) {
    return numberText(multiple * std::pow(10.0, decade));
  }
  return (multiple == 1 ? QString{} : QString::number(multiple) + "×") + powerOfTen(decade);
}

Ticks logTicks(const Axis& axis, double count, Labels labels) {
  const Measure& measure = axis.measure;
  const DisplayUnit unit = measure.isSi ? displayUnitFor(1, measure.unit) : DisplayUnit{measure.unit, measure.inUnit};
  const double low = std::log10(axis.range.min / unit.inSi);
  const double high = std::log10(axis.range.max / unit.inSi);
  const auto stride = static_cast<int>(std::ceil((high - low) / std::max(count, 2.0)));
  const bool roomy = high - low < std::max(count / 3, 2 - kSlack);
  const bool plain = low > -3.5 && high < 4.5;
  const bool prefixed = measure.isSi && !measure.unit.empty();
  const int multiples = high - low < count ? 9 : 1;
  Ticks ticks{.unit = unitText(unit.symbol)};
  const auto labelOf = [&](int multiple, int decade, double value) {
    QString bare = decadeLabel(multiple, decade, plain);
    if (labels != Labels::WithUnit) {
      return bare;
    }
    return prefixed ? measure.format(value) : joined(bare, ticks.unit);
  };
  for (auto decade = static_cast<int>(std::floor(low)); decade <= high + kSlack; ++decade) {
    for (int multiple = 1; multiple <= multiples; ++multiple) {
      const double place = decade + std::log10(multiple);
      if (place < low - kSlack || place > high + kSlack) {
        continue;
      }
      const double value = multiple * std::pow(10.0, decade) * unit.inSi;
      const bool isLabelled = (multiple == 1 && decade % stride == 0) || (roomy && multiple == 3);
      ticks.all.push_back({value, isLabelled ? labelOf(multiple, decade, value) : QString{}});
    }
  }
  return ticks;
}

}  // namespace

QString Measure::format(double value, int digits) const {
  if (std::isnan(value)) {
    return "–";
  }
  if (isSi && !unit.empty()) {
    return unitText(formatQuantity(value, unit, digits));
  }
  value /= inUnit;
  const double size = std::abs(value);
  if (size >= std::pow(10.0, digits - 1) && size < 1e10) {
    return joined((value < 0 ? "-" : "") + groupDigits(std::llround(size)), unitText(unit));
  }
  return joined(toQt(formatQuantity(value, "", digits)), unitText(unit));
}

double Axis::shareOf(double value) const {
  if (!log) {
    return (value - range.min) / (range.max - range.min);
  }
  return value <= 0 ? kFarBelow : std::log(value / range.min) / std::log(range.max / range.min);
}

double Axis::at(double share) const {
  return log ? range.min * std::pow(range.max / range.min, share) : std::lerp(range.min, range.max, share);
}

int Axis::digits() const {
  const double reach = std::max(std::abs(range.min), std::abs(range.max));
  return 4 + std::clamp(static_cast<int>(std::log10(reach / (range.max - range.min))), 0, 9);
}

Ticks ticksOf(const Axis& axis, double count, Labels labels) {
  if (!(axis.range.min < axis.range.max) || !std::isfinite(axis.range.max - axis.range.min)) {
    return {};
  }
  const bool spansDecade = axis.log && axis.range.max > 9.99 * axis.range.min;
  return spansDecade ? logTicks(axis, count, labels) : linearTicks(axis, count, labels);
}

double roundUpToStep(double value) {
  const double decade = std::pow(10.0, std::floor(std::log10(value)));
  for (const double step : {1.0, 2.0, 5.0}) {
    if (value <= step * decade * (1 + 1e-9)) {
      return step * decade;
    }
  }
  return 10 * decade;
}

}  // namespace fluxarium::gui
