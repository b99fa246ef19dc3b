#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>
#include <map>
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
  std::uint16_t side = 0;  ///< Twice the grid's axis that it lies across, and one more if it faces the greater index.
  /// The edges at which the grid is torn, a bit for each: 0 3, then 0 1, then 1 2, then 2 3.
  std::uint16_t seams = 0;
};

/// A shaft that comes down into the cells from above.
struct Bore {
  enum class Style { Outflow, LiquidInflow, GasInflow, Closed };

  std::string name;
  Style style = Style::Outflow;
  bool idle = false;                ///< Whether it is open, and yet nothing flows.
  std::vector<glm::vec3> path;      ///< From its head down.
  std::vector<glm::vec3> openings;  ///< Two ends for each stretch that is open to a cell.

  bool operator==(const Bore&) const = default;
};

/// Cells of six faces and any shape. Their Space is measured in `lengthUnit`.
struct CellLayer {
  /// The colour of a part of a mixture.
  enum class Hue { Blue, Green, Red };

  std::size_t count = 0;   ///< CellFaces.
  std::size_t offset = 0;  ///< In bytes, into the frame's data.

  std::string label;  ///< "Pressure"
  std::string unit;   ///< Of the values. It need not be SI, and takes no prefix.
  double low = 0;     ///< The ends of an automatic colour range.
  double high = 1;
  std::optional<double> fixedLow;  ///< The bottom of a fixed range, if it is not `low`.
  bool logarithmic = false;
  std::optional<Hue> hue;  ///< Of the one part whose share the values are.
  /// The name of each Hue's part, if the values are the shares of them all.
  std::optional<std::array<std::string, 3>> mixture;

  bool edges = true;
  std::vector<glm::vec3> outline;  ///< Two ends for each line round all the cells, while some are hidden.
  std::vector<Bore> bores;
  std::string boresLabel;                        ///< Heads their key.
  std::map<Bore::Style, std::string> boreKinds;  ///< What the key lists.

  std::string lengthUnit = "m";
  double exaggeration = 1;            ///< By which heights have been multiplied.
  std::vector<std::string> captions;  ///< Which cells are shown, if not all: "K 3 to 5".
};

}  // namespace fluxarium
