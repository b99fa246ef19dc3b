#include "gui/plots/measurements.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "compute/scene/strings.h"
#include "compute/scene/unit_table.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

/// As the table of units spells it.
std::string respelt(const std::string& unit) {
  static const std::map<std::string, std::string> kWords{
      {"sec", "s"}, {"secs", "s"}, {"seconds", "s"}, {"minutes", "min"}, {"hr", "h"}, {"hours", "h"}, {"-", ""}};
  const std::string text = toQt(unit).trimmed().replace("²", "^2").replace("³", "^3").toStdString();
  const auto word = kWords.find(lowerCase(text));
  return word == kWords.end() ? text : word->second;
}

Heading headingOf(const QString& text) {
  static const QRegularExpression kBracketed{R"(^(.*?)[\s,]*[(\[](.*)[)\]]$)"};
  static const QRegularExpression kTrailing{R"(^(.+?)(?:\s*/\s*|\s+in\s+|,\s*|_(?!.*_)|\s+(?!.*\s))(\S+)$)"};
  if (const QRegularExpressionMatch match = kBracketed.match(text); match.hasMatch()) {
    return {match.captured(1), respelt(match.captured(2).toStdString())};
  }
  // The "H" of "gauge H" is a unit too, but of nothing that is plotted.
  static const QRegularExpression kLabel{"^[A-MO-Z]$"};
  const QRegularExpressionMatch match = kTrailing.match(text);
  const std::string unit = respelt(match.captured(2).toStdString());
  const std::optional<Unit> known = parseUnit(unit);
  const bool isUnit = known && (known->dimension != Dimension{} || unit == "%") && !kLabel.match(toQt(unit)).hasMatch();
  return isUnit ? Heading{match.captured(1), unit} : Heading{text, {}};
}

bool suits(const Heading& heading, const Measure& measure) {
  return !heading.unit.empty() && factorFor(heading.unit, measure).has_value();
}

/// 3 for the same name, 2 if the heading has the curve's name among its words, 1 if its quantity.
int likeness(const Heading& heading, const Column& curve) {
  const auto wordsOf = [](QString text) {
    std::ranges::replace_if(
        text, [](QChar c) { return !c.isLetterOrNumber(); }, ' ');
    return ' ' + text.simplified().toLower() + ' ';
  };
  const QString words = wordsOf(heading.name);
  const QString name = wordsOf(toQt(curve.name));
  if (words == name) {
    return 3;
  }
  return words.contains(name) ? 2 : static_cast<int>(words.contains(wordsOf(toQt(curve.quantity))));
}

}  // namespace

std::vector<Heading> headingsOf(const Table& table) {
  std::vector<Heading> headings;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    Heading heading = column < table.header.size() ? headingOf(toQt(table.header[column])) : Heading{};
    if (column < table.units.size() && !table.units[column].empty()) {
      const Heading under = headingOf(toQt(table.units[column]));
      heading = {toQt(table.header[column]), under.name.isEmpty() ? under.unit : respelt(table.units[column])};
    }
    if (heading.name.isEmpty()) {
      heading.name = QStringLiteral("column %1").arg(column + 1);
    }
    headings.push_back(std::move(heading));
  }
  return headings;
}

std::optional<double> factorFor(const std::string& unit, const Measure& measure) {
  const std::string given = respelt(unit);
  // A deck writes its units in capitals. In SI, the case tells milli from mega.
  if (given == measure.unit || (!measure.isSi && lowerCase(given) == lowerCase(measure.unit))) {
    return measure.inUnit;
  }
  const std::optional<Unit> wanted = parseUnit(measure.unit);
  for (const std::string& spelling : {given, measure.isSi ? given : lowerCase(given)}) {
    if (const std::optional<Unit> known = parseUnit(spelling);
        known && wanted && known->dimension == wanted->dimension) {
      return measure.inUnit * known->factor / wanted->factor * std::pow(10.0, known->decade - wanted->decade);
    }
  }
  return std::nullopt;
}

Measure measureOf(const Column& column) {
  return {column.quantity, column.unit, column.isSi};
}

std::size_t guessAcross(const std::vector<Heading>& headings, const Measure& x) {
  auto found = std::ranges::find_if(headings, [&](const Heading& heading) {
    // "time", "t" or "days".
    return heading.name.startsWith(toQt(x.name), Qt::CaseInsensitive) ||
           heading.name == toQt(x.name).left(1).toLower() ||
           (heading.name.size() > 1 && factorFor(heading.name.toStdString(), x));
  });
  if (found == headings.end()) {
    found = std::ranges::find_if(headings, [&](const Heading& heading) { return suits(heading, x); });
  }
  return found == headings.end() ? 0 : static_cast<std::size_t>(found - headings.begin());
}

std::size_t guessValues(const std::vector<Heading>& headings, std::size_t across, const std::vector<Column>& curves) {
  std::size_t best = 0;
  int most = -1;
  for (std::size_t column = 0; column < headings.size() && most < 4; ++column) {
    const Heading& heading = headings[column];
    const Column& curve = curves[guessCurve(heading, curves)];
    // Before the times there may be a column that only counts the rows.
    const int score =
        (likeness(heading, curve) > 1 ? 4 : 0) + (suits(heading, measureOf(curve)) ? 2 : 0) + (column > across ? 1 : 0);
    if (column != across && score > most) {
      best = column;
      most = score;
    }
  }
  return best;
}

std::size_t guessCurve(const Heading& heading, const std::vector<Column>& curves) {
  std::size_t best = 0;
  int most = -1;
  for (std::size_t index = 0; index < curves.size(); ++index) {
    const int score = 2 * likeness(heading, curves[index]) + (suits(heading, measureOf(curves[index])) ? 1 : 0);
    if (score > most) {
      best = index;
      most = score;
    }
  }
  return best;
}

std::shared_ptr<const SampleStore> storeOf(const std::vector<double>& xs, double xFactor,
                                           const std::vector<double>& values, double factor) {
  std::vector<std::size_t> order(xs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t row) { return xs[row]; });
  Samples samples;
  for (const std::size_t row : order) {
    samples.times.push_back(xs[row] * xFactor);
    samples.values.push_back(static_cast<float>(values[row] * factor));
  }
  return SampleStore::of(samples);
}

}  // namespace fluxarium::gui
