#pragma once

#include <QString>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/io/table_file.h"
#include "gui/plots/axis.h"
#include "gui/plots/sample_store.h"

namespace fluxarium::gui {

/// A column of the user's own file, laid over a curve.
struct Measurement {
  QString name;
  Column over;
  bool isAlongLine = false;  ///< Its x is a distance along the profile's line, not a time.
  std::shared_ptr<const SampleStore> samples;
  int number = 0;
};

/// What a table says of one of its columns.
struct Heading {
  QString name;
  std::string unit;  ///< Empty if it gives none.
};

/// Finds the unit in "p (kPa)", "p [kPa]", "p / kPa", "p in kPa", "p, kPa" and "p_kPa", or in a row of units.
std::vector<Heading> headingsOf(const Table& table);

/// How many of a measure's numbers make one of `unit`. Empty if that is no unit of its kind.
std::optional<double> factorFor(const std::string& unit, const Measure& measure);

Measure measureOf(const Column& column);

/// The column of x: the first that is named or measured as `x` is, or else the first.
std::size_t guessAcross(const std::vector<Heading>& headings, const Measure& x);
/// The first other column that is named like one of `curves`, or has the unit of the first of them, or else any.
std::size_t guessValues(const std::vector<Heading>& headings, std::size_t across, const std::vector<Column>& curves);
/// The curve that is named like the column, or has its kind of unit, or else the first.
std::size_t guessCurve(const Heading& heading, const std::vector<Column>& curves);

/// Two columns, each times its factor, in order of the first.
std::shared_ptr<const SampleStore> storeOf(const std::vector<double>& xs, double xFactor,
                                           const std::vector<double>& values, double factor);

}  // namespace fluxarium::gui
