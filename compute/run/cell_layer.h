#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <vector>

namespace fluxarium {

/// An exposed face of a cell.
struct alignas(16) CellFace {
  /// In the Space, anticlockwise from outside. It is drawn as the triangles 0 1 2 and 0 2 3.
  glm::vec3 corners[4] = {};
  /// In the legend's unit. Of a mixture, the shares of its first two parts.
  float values[2] = {0, 0};
  std::int32_t cell = 0;
  std::int32_t side = 0;  ///< Twice the grid's axis that it lies across, and one more if it faces the greater index.
};

/// A shaft that comes down into the cells from above.
struct Bore {
  enum class Style { Outflow, LiquidInflow, GasInflow };

  std::string name;
  Style style = Style::Outflow;
  bool flowing = true;
  std::vector<glm::vec3> path;      ///< From its head down.
  std::vector<glm::vec3> openings;  ///< Where it is open to a cell.

  bool operator==(const Bore&) const = default;
};

/// Cells of six faces and any shape.
struct CellLayer {
  std::size_t count = 0;   ///< CellFaces.
  std::size_t offset = 0;  ///< In bytes, into the frame's data.

  std::string label;  ///< "Pressure"
  std::string unit;   ///< Of the values. It need not be SI, and takes no prefix.
  double low = 0;     ///< The ends of an automatic colour range.
  double high = 1;
  std::optional<double> fixedLow;  ///< The bottom of a fixed range, if it is not `low`.
  bool logarithmic = false;
  /// The names of the blue, the green and the red part, if the values are shares of a mixture.
  std::optional<std::array<std::string, 3>> mixture;

  bool edges = true;
  std::vector<Bore> bores;
  std::vector<glm::vec3> outline;  ///< Two ends for each line round all the cells, while some are hidden.

  double exaggeration = 1;  ///< By which the Space's heights have been multiplied.
  std::string lengthUnit = "m";
  double metresInLengthUnit = 1;
  std::vector<std::string> captions;  ///< What has been hidden: "K 3 to 5".
};

}  // namespace fluxarium
