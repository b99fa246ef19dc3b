#include "compute/fdtd/matter/stencil.h"

#include <algorithm>
#include <glm/common.hpp>

#include "compute/io/image_file.h"
#include "compute/scene/file_stamp.h"
#include "compute/scene/memo.h"

namespace fluxarium::fdtd {
namespace {

/// Walks round the dark pixels, keeping them on its left.
class Tracer {
public:
  Tracer(glm::ivec2 size, const std::vector<bool>& dark) : size_{size}, dark_{&dark}, passed_(dark.size()) {}

  std::vector<Contour> traceAll() {
    std::vector<std::pair<double, Contour>> found;
    for (int y = 0; y < size_.y; ++y) {
      for (int x = 0; x < size_.x; ++x) {
        if (isDark({x, y}) && !isDark({x, y - 1}) && !passed_[indexOf({x, y})]) {
          found.push_back(trace({x, y}));
        }
      }
    }
    std::ranges::stable_sort(found, std::greater{}, [](const auto& each) { return each.first; });
    std::vector<Contour> contours(found.size());
    std::ranges::transform(found, contours.begin(), [](auto& each) { return std::move(each.second); });
    return contours;
  }

private:
  std::size_t indexOf(glm::ivec2 pixel) const { return static_cast<std::size_t>(pixel.y) * size_.x + pixel.x; }

  bool isDark(glm::ivec2 pixel) const {
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x < size_.x && pixel.y < size_.y && (*dark_)[indexOf(pixel)];
  }

  /// From the lower edge of a pixel. Also gives the area within.
  std::pair<double, Contour> trace(glm::ivec2 start) {
    Polygon polygon;
    double area = 0;
    glm::ivec2 corner = start;
    glm::ivec2 way{1, 0};
    do {
      if (way.x == 1) {
        passed_[indexOf(corner)] = true;
      }
      area += corner.x * way.y;
      corner += way;
      const glm::ivec2 left{-way.y, way.x};
      const auto ahead = [&](glm::ivec2 side) { return isDark(corner + (way + side - 1) / 2); };
      if (!ahead(left) || ahead(-left)) {
        way = ahead(left) ? -left : left;
        polygon.points.emplace_back(corner);
      }
    } while (corner != start || way.x != 1);
    return {std::abs(area), {std::move(polygon), area < 0}};
  }

  glm::ivec2 size_;
  const std::vector<bool>* dark_;
  std::vector<bool> passed_;  ///< Whether a pixel's lower edge has been.
};

std::shared_ptr<const Stencil> read(const std::filesystem::path& path, double threshold) {
  const Image<Rgb> image = readColorImage(path, Rgb{255, 255, 255});
  std::vector<bool> dark;
  for (int y = image.height - 1; y >= 0; --y) {
    for (int x = 0; x < image.width; ++x) {
      const Rgb pixel = image.pixels[static_cast<std::size_t>(y) * image.width + x];
      dark.push_back(0.299 * pixel.r + 0.587 * pixel.g + 0.114 * pixel.b < 255 * threshold);
    }
  }
  return std::make_shared<const Stencil>(glm::ivec2{image.width, image.height}, dark);
}

}  // namespace

std::shared_ptr<const Stencil> Stencil::load(const std::filesystem::path& path, double threshold) {
  static Memo<std::pair<FileStamp, double>, Stencil> memo;
  return memo.get({stampOf(path), threshold}, [&] { return read(path, threshold); });
}

Stencil::Stencil(glm::ivec2 size, const std::vector<bool>& dark)
    : size_{size},
      sums_(static_cast<std::size_t>(size.x + 1) * (size.y + 1)),
      contours_{Tracer{size, dark}.traceAll()} {
  const std::size_t pitch = size.x + 1;
  for (int y = 0; y < size.y; ++y) {
    std::uint32_t inRow = 0;
    for (int x = 0; x < size.x; ++x) {
      inRow += dark[static_cast<std::size_t>(y) * size.x + x] ? 1 : 0;
      sums_[(y + 1) * pitch + x + 1] = sums_[y * pitch + x + 1] + inRow;
    }
  }
}

double Stencil::areaBefore(glm::dvec2 point) const {
  point = glm::clamp(point, glm::dvec2{0}, glm::dvec2{size_});
  const glm::ivec2 pixel = glm::min(glm::ivec2{point}, size_ - 1);
  const glm::dvec2 way = point - glm::dvec2{pixel};
  const auto alongRow = [&](int y) {
    const std::uint32_t* sum = &sums_[static_cast<std::size_t>(y) * (size_.x + 1) + pixel.x];
    return sum[0] + way.x * (sum[1] - sum[0]);
  };
  return alongRow(pixel.y) + way.y * (alongRow(pixel.y + 1) - alongRow(pixel.y));
}

double Stencil::cover(const Box& window) const {
  constexpr double kRounding = 1e-5;
  const double area = areaBefore(window.max) - areaBefore({window.min.x, window.max.y}) -
                      areaBefore({window.max.x, window.min.y}) + areaBefore(window.min);
  const double share = area / (window.size().x * window.size().y);
  return std::abs(share - std::round(share)) < kRounding ? std::round(share) : share;
}

}  // namespace fluxarium::fdtd
