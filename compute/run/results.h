#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace fluxarium {

/// Curves over a shared abscissa. Values are in SI units.
struct ResultPlot {
  enum class Style {
    Curves,
    Points,  ///< Each stands by itself, as a resonance does.
    Polar,   ///< x is an angle, and the values are decibels.
  };
  struct Quantity {
    std::string label;
    std::string unit;
  };
  struct Curve {
    std::string name;
    std::vector<double> values;
    std::string headline;  ///< What there is to say of it in a few words: "2.15 dBi".
  };

  Style style = Style::Curves;
  Quantity x;
  Quantity y;
  std::vector<double> places;  ///< Rising.
  std::vector<Curve> curves;
};

/// What one monitor has found.
struct Result {
  std::string name;
  std::vector<std::string> header;
  std::vector<std::vector<double>> rows;
  std::vector<ResultPlot> plots;
  std::map<std::string, double> figures;  ///< For summary.json.
  std::string doubt;                      ///< Why it should not be trusted yet, as a clause. Empty if it has converged.
  std::string extension;                  ///< Of a further file in a format of its own, if it has one: ".s2p".
  std::string text;                       ///< That file.

  /// Throws std::out_of_range if there is none of that heading.
  std::vector<double> column(const std::string& heading) const;
};

struct Results {
  std::vector<Result> all;

  /// Throws std::out_of_range if there is none of that name.
  const Result& named(const std::string& name) const;
};

/// The table as CSV.
void writeTable(const std::filesystem::path& path, const Result& result);
/// NAME.csv, and any further file, for each. Returns their names.
std::vector<std::string> writeResults(const std::filesystem::path& folder, const Results& results);

}  // namespace fluxarium
