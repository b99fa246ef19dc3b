#include "render/colormap.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <sstream>

#include "compute/scene/input_error.h"
#include "render/oklab.h"
#include "resources/resources.h"

namespace fluxarium::render {
namespace {

/// Control points, spaced by their difference in lightness, so that it changes at one rate along the map.
class Colormap {
public:
  explicit Colormap(std::string_view name) {
    const std::vector<std::string> names = colormapNames();
    if (std::ranges::find(names, name) == names.end()) {
      throw InputError(fmt::format("there is no colour map \"{}\"; there are {}", name, fmt::join(names, ", ")));
    }
    std::istringstream file{std::string{resource(fmt::format("colormaps/{}.txt", name))}};
    for (std::string line; std::getline(file, line);) {
      std::istringstream numbers{line};
      numbers.imbue(std::locale::classic());
      double lightness = 0;
      double chroma = 0;
      double hueDegrees = 0;
      if (numbers >> lightness >> chroma >> hueDegrees) {
        const double hue = glm::radians(hueDegrees);
        places_.push_back(points_.empty() ? 0 : places_.back() + std::abs(lightness - points_.back().x));
        points_.emplace_back(lightness, chroma * std::cos(hue), chroma * std::sin(hue));
      }
    }
  }

  bool isDiverging() const { return places_.back() > 1.5 * std::abs(points_.back().x - points_.front().x); }

  /// From the share `from` of the way along to the end.
  std::vector<Rgb> sample(double from, int count) const {
    std::vector<Rgb> colors;
    std::size_t next = 1;
    for (int i = 0; i < count; ++i) {
      const double place = places_.back() * std::lerp(from, 1.0, i / std::max(1.0, count - 1.0));
      while (next + 1 < places_.size() && places_[next] < place) {
        ++next;
      }
      const double share = (place - places_[next - 1]) / (places_[next] - places_[next - 1]);
      colors.push_back(rgbFromOklab(glm::mix(points_[next - 1], points_[next], share)));
    }
    return colors;
  }

private:
  std::vector<glm::dvec3> points_;
  std::vector<double> places_;
};

bool showsSign(const ViewSettings& view, bool isSigned) {
  return isSigned && view.range != ViewSettings::RangeMode::Decibels;
}

}  // namespace

std::vector<std::string> colormapNames() {
  std::vector<std::string> names;
  for (const Resource& file : resources()) {
    if (file.path.starts_with("colormaps/")) {
      names.push_back(std::filesystem::path{file.path}.stem());
    }
  }
  return names;
}

std::vector<Rgb> colormapColors(std::string_view name, int count) {
  return Colormap{name}.sample(0, count);
}

std::string chooseColormap(const ViewSettings& view, bool isSigned, Theme theme) {
  if (view.colormap != "auto") {
    return view.colormap;
  }
  if (showsSign(view, isSigned)) {
    return theme == Theme::Dark ? "blue-amber" : "blue-red";
  }
  return theme == Theme::Dark ? "heat" : "ocean";
}

std::vector<Rgb> legendColors(const ViewSettings& view, bool isSigned, Theme theme, int count) {
  const Colormap map{chooseColormap(view, isSigned, theme)};
  return map.sample(map.isDiverging() && !showsSign(view, isSigned) ? 0.5 : 0, count);
}

}  // namespace fluxarium::render
