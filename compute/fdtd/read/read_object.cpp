#include "compute/fdtd/read/read_object.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "compute/fdtd/read/object_keys.h"
#include "compute/fdtd/read/read_scan.h"
#include "compute/scan/scan_keys.h"
#include "compute/scene/input_error.h"
#include "compute/scene/shape_keys.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

/// In cells: how thick a sheet or a wire is taken to be.
constexpr double kFoil = 1e-6;

constexpr FigureKeys kLiveKeys{&shape_key::kMin,    &shape_key::kMax,   &shape_key::kCenter, &shape_key::kRadius,
                               &shape_key::kPoints, &shape_key::kWidth, &shape_key::kAngles};

/// One of those that solids have, a change of which restarts.
const Declaration* solidKey(std::string_view name) {
  return *std::ranges::find(solidKeys(), name, &Declaration::key);
}

const FigureKeys& keysFor(const Domain& domain) {
  static const FigureKeys restarting{solidKey("min"),    solidKey("max"),   solidKey("center"), solidKey("radius"),
                                     solidKey("points"), solidKey("width"), solidKey("angles")};
  return domain.isFlat() ? kLiveKeys : restarting;
}

/// A row for each pole, with a value for each of `keys`.
std::vector<std::vector<double>> readPoles(const Section& section, std::span<const Declaration> keys) {
  if (std::ranges::none_of(keys, [&](const Declaration& key) { return section.has(key); })) {
    return {};
  }
  std::vector<std::vector<double>> poles;
  for (const Declaration& key : keys) {
    const std::vector<double> values = section.numbers(key);
    if (!poles.empty() && values.size() != poles.size()) {
      section.fail(key, fmt::format("has {} values, but {} has {}; each pole needs one of each", values.size(),
                                    keys.front().key, poles.size()));
    }
    poles.resize(values.size());
    for (std::size_t pole = 0; pole < poles.size(); ++pole) {
      poles[pole].push_back(values[pole]);
    }
  }
  return poles;
}

std::vector<const Declaration*> tableKeys() {
  std::vector keys{&key::kPermittivity, &key::kConductivity};
  for (const std::span<const Declaration> pole :
       {std::span<const Declaration>{key::kDrude}, {key::kLorentz}, {key::kDebye}}) {
    std::ranges::transform(pole, std::back_inserter(keys), [](const Declaration& key) { return &key; });
  }
  return keys;
}

Material readDielectric(const Section& section, const Domain& domain) {
  // At the end of its slider, a wave in the material dies within some twenty cells.
  const double strongLoss = 0.1 / (kImpedance0 * domain.cell);
  Material material{.permittivity = section.number(key::kPermittivity, {.slider = {{1, 16}}}),
                    .conductivity = section.number(key::kConductivity, {.slider = {{0, strongLoss}}})};
  for (const std::vector<double>& pole : readPoles(section, key::kDrude)) {
    material.poles.push_back(Pole::drude(pole[0], pole[1]));
  }
  for (const std::vector<double>& pole : readPoles(section, key::kLorentz)) {
    material.poles.push_back(Pole::lorentz(pole[0], pole[1], pole[2]));
  }
  for (const std::vector<double>& pole : readPoles(section, key::kDebye)) {
    material.poles.push_back(Pole::debye(pole[0], pole[1]));
  }
  return material;
}

Material readMaterial(const Section& section, const Domain& domain, double frequency,
                      const std::optional<Range>& band) {
  const std::vector<const Declaration*> keys = tableKeys();
  const auto given = std::ranges::find_if(keys, [&](const Declaration* key) { return section.has(*key); });
  if (given == keys.end() && !section.has(key::kMaterial)) {
    section.fail(key::kMaterial, R"(missing; give a name such as "metal", or a table such as { permittivity = 3 })");
  }
  const std::string name = section.text(key::kMaterial, {.initial = Value{std::string{"dielectric"}}});
  if (name == "dielectric") {
    return readDielectric(section, domain);
  }
  if (given != keys.end()) {
    section.fail(**given, fmt::format("the material is {}; set it to \"dielectric\" first", name));
  }
  const std::vector<NamedMaterial> library = materialLibrary(frequency);
  const auto named = std::ranges::find(library, name, &NamedMaterial::name);
  if (named == library.end()) {
    return {.metal = name == "metal", .hole = name == "vacuum"};
  }
  if (band && (frequency < named->lowest || frequency > named->highest)) {
    section.warn(key::kMaterial,
                 fmt::format("the figures for {} hold from {} to {}, but the source is at {}", name,
                             formatQuantity(named->lowest, "Hz", 3), formatQuantity(named->highest, "Hz", 3),
                             formatQuantity(frequency, "Hz", 3)));
  }
  return named->material;
}

class FigureReader {
public:
  FigureReader(const Section& section, const Domain& domain, bool isMetal)
      : section_{&section}, domain_{&domain}, keys_{&keysFor(domain)}, isMetal_{isMetal} {}

  Figure read() {
    const std::string shape = section_->text(key::kShape, {.shown = false});
    const bool isSolid = shape == "cylinder" || shape == "wire" || shape == "mesh";
    if (domain_->isFlat() ? isSolid : shape == "image") {
      section_->fail(key::kShape, fmt::format("\"{}\" needs a {}-D scene, but the domain has {} coordinates", shape,
                                              isSolid ? 3 : 2, isSolid ? "two" : "three"));
    }
    if (shape == "box") {
      return readBoxOrSheet();
    }
    if (shape == "map") {
      return readScanFigure(*section_, *domain_);
    }
    if (shape == "image") {
      return readImage();
    }
    if (domain_->isFlat()) {
      return {readFigure(*section_, shape == "sphere" ? "circle" : shape, *keys_, domain_->bounds(), 2)};
    }
    if (shape == "wire") {
      return readWire();
    }
    if (isSolid || shape == "sphere") {
      return {readSolid(*section_, domain_->bounds(), 3, domain_->cell)};
    }
    Figure prism{readFigure(*section_, shape, *keys_, domain_->bounds(), 0)};
    const ReadOptions height{.slider = {{domain_->bounds().min.z, domain_->bounds().max.z}}};
    const double bottom = section_->number(key::kBottom, height);
    prism.heights = thick({bottom, section_->number(key::kTop, {.initial = Value{bottom}, .slider = height.slider})},
                          key::kTop, "z");
    return prism;
  }

  /// Whether it was written with no thickness.
  bool isFoil() const { return isFoil_; }

private:
  Range thick(Range ends, const Declaration& key, std::string_view axis) {
    if (ends.min > ends.max || (ends.min == ends.max && !isMetal_)) {
      section_->fail(
          key, fmt::format("the {} is empty: along {} it runs from {} to {}{}", &key == &key::kTop ? "shape" : "box",
                           axis, formatQuantity(ends.min, "m", 6), formatQuantity(ends.max, "m", 6),
                           ends.min == ends.max ? ", and only metal may have no thickness" : ""));
    }
    isFoil_ = isFoil_ || ends.min == ends.max;
    return {ends.min, std::max(ends.max, ends.min + (ends.min == ends.max ? kFoil * domain_->cell : 0))};
  }

  glm::dvec3 readPoint(const Declaration& key) const {
    return section_->vector(key, domain_->dimensions(),
                            {.slider = travelOver(domain_->bounds(), domain_->dimensions())});
  }

  Figure readBoxOrSheet() {
    Box3 box{readPoint(*keys_->min), readPoint(*keys_->max)};
    for (int axis = 0; axis < domain_->dimensions(); ++axis) {
      box.max[axis] = thick({box.min[axis], box.max[axis]}, *keys_->max, std::string_view{"xyz"}.substr(axis, 1)).max;
    }
    return {domain_->isFlat() ? Solid{Shape{flat(box)}} : Solid{box}};
  }

  Figure readWire() {
    if (!isMetal_) {
      section_->fail(key::kMaterial, R"(a wire is metal; for another material use shape = "cylinder")");
    }
    const Cylinder wire{readPoint(*solidKey("from")), readPoint(*solidKey("to")), 1e3 * kFoil * domain_->cell};
    if (glm::distance(wire.from, wire.to) < 0.5 * domain_->cell) {
      section_->fail(*solidKey("to"), "the wire is shorter than half a cell");
    }
    isFoil_ = true;
    return {wire};
  }

  Figure readImage() const {
    Figure figure{Shape{flat(readBox(*section_, *keys_, domain_->bounds(), 2))}};
    const std::filesystem::path path = section_->file(key::kFile);
    const double threshold = section_->number(key::kThreshold);
    try {
      figure.stencil = Stencil::load(path, threshold);
    } catch (const InputError& error) {
      section_->fail(key::kFile, error.what());
    }
    const glm::dvec2 pixel = flat(figure.bounds()).size() / glm::dvec2{figure.stencil->size()};
    if (figure.stencil->contours().empty()) {
      section_->warn(key::kFile, "no pixel is darker than the threshold, so the object is empty");
    } else if (std::abs(pixel.x / pixel.y - 1) > 0.05) {
      section_->warn(*keys_->max, fmt::format("the image is stretched: a pixel is {} by {}",
                                              formatQuantity(pixel.x, "m", 3), formatQuantity(pixel.y, "m", 3)));
    }
    return figure;
  }

  const Section* section_;
  const Domain* domain_;
  const FigureKeys* keys_;
  bool isMetal_;
  bool isFoil_ = false;
};

/// Also makes metal of a conductor that is as good as that, where the grid would break up a thin one.
void judgeThickness(const Section& section, const Domain& domain, bool isFoil, Object& object) {
  constexpr double kMostOhmsASquare = 0.05;
  const double thickness = object.figure.thickness();
  if (thickness >= 0.99 * domain.cell || isFoil) {
    return;
  }
  Material& material = object.material;
  const bool mayBreakUp =
      domain.polarization != Polarization::TM && !object.figure.asBox() && actsAsMetal(material, domain.timeStep());
  if (mayBreakUp && material.conductivity * thickness * kMostOhmsASquare > 1) {
    material = {.metal = true};
  }
  const char* effect =
      mayBreakUp ? "where it is slanted or curved it breaks up, and may vanish; use smaller cells, or \"metal\""
                 : "it is averaged over the cells that it lies in";
  section.warn(key::kShape,
               fmt::format("it is {} thick, which is less than a cell of {}; {}", formatQuantity(thickness, "m", 3),
                           formatQuantity(domain.cell, "m", 3),
                           material.metal ? "it acts as a perfect sheet or wire on the nearest nodes" : effect));
}

void adviseOnResolution(const Section& section, const Object& object, const Domain& domain, Range band) {
  constexpr double kFewestCells = 9.95;
  constexpr int kTries = 16;
  double fewest = kFewestCells;
  double worst = 0;
  for (int tried = 0; tried <= kTries; ++tried) {
    const double frequency = std::max(std::lerp(band.min, band.max, 1.0 * tried / kTries), 1e-3 * band.max);
    const std::complex<double> index = std::sqrt(object.material.permittivityAt(frequency));
    const double cells = kSpeedOfLight / (frequency * index.real() * domain.cell);
    // A wave that dies within a wavelength hardly enters. Vacuum has been judged with the source.
    if (index.real() > 1.001 && index.imag() < 0.5 * index.real() && cells < fewest) {
      fewest = cells;
      worst = frequency;
    }
  }
  if (worst > 0) {
    section.warn(
        key::kMaterial,
        fmt::format("at {} a wavelength in it spans only {:.1f} cells; for ten, make domain.cell {}",
                    formatQuantity(worst, "Hz", 3), fewest, formatQuantity(0.095 * fewest * domain.cell, "m", 2)));
  }
}

}  // namespace

const SectionDeclaration& objectSection() {
  static const std::vector<const Declaration*> keys = [] {
    std::vector all{&key::kShape,       kLiveKeys.min,     kLiveKeys.max,    kLiveKeys.center, kLiveKeys.radius,
                    kLiveKeys.points,   kLiveKeys.width,   kLiveKeys.angles, &key::kBottom,    &key::kTop,
                    solidKey("from"),   solidKey("to"),    &key::kFile,      &key::kThreshold, solidKey("scale"),
                    solidKey("rotate"), solidKey("offset")};
    std::ranges::copy(scanKeys(), std::back_inserter(all));
    all.insert(all.end(), {&key::kBackground, &key::kMaterial});
    std::ranges::copy(tableKeys(), std::back_inserter(all));
    return all;
  }();
  static const SectionDeclaration section{
      .name = "object",
      .repeated = true,
      .live = true,
      .help = "A shape filled with a material. It may reach past the domain; where two overlap, the later wins.",
      .keys = keys};
  return section;
}

Object readObject(const Section& section, const Domain& domain, double frequency, const std::optional<Range>& band) {
  Object object{.name = section.item(), .material = readMaterial(section, domain, frequency, band)};
  FigureReader reader{section, domain, object.material.metal};
  object.figure = reader.read();
  const std::optional<Box3> box = object.figure.asBox();
  const bool fillsAll = box && box->contains(domain.interior().min) && box->contains(domain.interior().max);
  object.isBackground = section.flag(key::kBackground, {.initial = Value{fillsAll}, .shown = false});

  judgeThickness(section, domain, reader.isFoil(), object);
  if (band && !object.material.metal) {
    adviseOnResolution(section, object, domain, *band);
  }
  return object;
}

}  // namespace fluxarium::fdtd
