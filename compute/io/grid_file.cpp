#include "compute/io/grid_file.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <span>

#include "compute/io/atomic_file.h"
#include "compute/io/text_fields.h"
#include "compute/io/vtk_file.h"
#include "compute/scene/input_error.h"

namespace fluxarium {
namespace {

std::span<const float> rowOf(const ScalarGrid& grid, int j) {
  const auto width = static_cast<std::size_t>(grid.width);
  return std::span{grid.values}.subspan(static_cast<std::size_t>(j) * width, width);
}

void writeText(AtomicFile& file, const ScalarGrid& grid) {
  std::string line;
  for (int j = 0; j < grid.rows(); ++j) {
    line.clear();
    for (const float value : rowOf(grid, j)) {
      appendFloat(line, value);
      line += ' ';
    }
    line.back() = '\n';
    file.write(line);
  }
}

/// A node's coordinate and its comma, less the rounding noise of the sum.
std::string coordinateField(double origin, int index, double spacing) {
  const double position = origin + index * spacing;
  return fmt::format("{:.12g},", std::abs(position) <= 1e-9 * spacing ? 0.0 : position);
}

void writeCsv(AtomicFile& file, const ScalarGrid& grid) {
  file.write(fmt::format("x,y,{}{}\n", grid.depth > 0 ? "z," : "", csvHeading(grid.name)));
  std::vector<std::string> xs;
  xs.reserve(static_cast<std::size_t>(grid.width));
  for (int i = 0; i < grid.width; ++i) {
    xs.push_back(coordinateField(grid.origin.x, i, grid.spacing));
  }
  std::string lines;
  for (int j = 0; j < grid.rows(); ++j) {
    const std::string y = coordinateField(grid.origin.y, j % grid.height, grid.spacing) +
                          (grid.depth > 0 ? coordinateField(grid.origin.z, j / grid.height, grid.spacing) : "");
    const std::span<const float> row = rowOf(grid, j);
    lines.clear();
    for (std::size_t i = 0; i < row.size(); ++i) {
      lines += xs[i];
      lines += y;
      appendFloat(lines, row[i]);
      lines += '\n';
    }
    file.write(lines);
  }
}

/// Version 1.0 of the format: a magic string, the header's length in two bytes, and the header, padded so that the
/// data start at a multiple of 64 bytes.
void writeNpy(AtomicFile& file, const ScalarGrid& grid) {
  constexpr std::string_view kMagic{"\x93NUMPY\x01\x00", 8};
  constexpr std::size_t kHeaderBytes = 128 - kMagic.size() - 2;
  const std::string header =
      fmt::format("{{'descr': '{}f4', 'fortran_order': False, 'shape': ({}{}, {}), }}",
                  std::endian::native == std::endian::little ? '<' : '>',
                  grid.depth > 0 ? fmt::format("{}, ", grid.depth) : "", grid.height, grid.width);
  file.write(fmt::format("{}{}{}{:<{}}\n", kMagic, static_cast<char>(kHeaderBytes), '\0', header, kHeaderBytes - 1));
  file.write({reinterpret_cast<const char*>(grid.values.data()), grid.values.size() * sizeof(float)});
}

template <void (*Write)(AtomicFile&, const ScalarGrid&)>
void writeWhole(const std::filesystem::path& path, const ScalarGrid& grid) {
  AtomicFile file{path};
  Write(file, grid);
  file.commit();
}

using Writer = void (*)(const std::filesystem::path&, const ScalarGrid&);

Writer writerFor(const std::filesystem::path& path) {
  const std::string extension = lowerCaseExtension(path);
  if (extension == ".txt" || (extension.empty() && isStream(path))) {
    return writeWhole<writeText>;
  }
  if (extension == ".npy") {
    return writeWhole<writeNpy>;
  }
  if (extension == ".csv") {
    return writeWhole<writeCsv>;
  }
  if (extension == ".vtkhdf") {
    return writeVtkHdf;
  }
  throw InputError(
      fmt::format("cannot export a grid to {}: the name must end in .vtkhdf, .txt, .npy or .csv", path.string()));
}

}  // namespace

void requireGridFormat(const std::filesystem::path& path) {
  writerFor(path);
}

void writeGrid(const std::filesystem::path& path, const ScalarGrid& grid) {
  const Writer write = writerFor(path);
  if (grid.width < 1 || grid.height < 1 ||
      grid.values.size() != static_cast<std::size_t>(grid.width) * static_cast<std::size_t>(grid.rows())) {
    throw std::invalid_argument(
        fmt::format("a grid of {} x {} cannot hold {} values", grid.width, grid.height, grid.values.size()));
  }
  write(path, grid);
}

}  // namespace fluxarium
