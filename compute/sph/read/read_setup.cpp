#include "compute/sph/read/read_setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "compute/scan/scan_keys.h"
#include "compute/scene/choice.h"
#include "compute/scene/units.h"
#include "compute/sph/layout/layout.h"
#include "compute/sph/layout/space.h"
#include "compute/sph/read/doubts.h"
#include "compute/sph/read/expected_speed.h"
#include "compute/sph/read/keys.h"
#include "compute/sph/read/read_domain.h"
#include "compute/sph/read/read_motion.h"
#include "compute/sph/read/read_probe.h"

namespace fluxarium::sph {
namespace {

struct Preset {
  std::string_view kernel;
  double smoothing2d;
  double smoothing3d;
  std::string_view walls;
  bool wallLaw;
  double artificialViscosity;
  double densityDiffusion;
  double acousticDamping;
  double shifting;
  double cfl;
};

/// In the order of sph.scheme's choices.
constexpr std::array kPresets{
    Preset{"wendland", 2.0, 1.5, "adami", true, 0.02, 0.1, 0.5, 0, 0.3},   // default
    Preset{"wendland", 2.0, 1.5, "adami", false, 0, 0.1, 0.5, 3, 0.3},     // laminar
    Preset{"quartic", 1.2, 1.2, "lennard-jones", false, 0, 0, 0, 0, 0.2},  // classic
};

constexpr std::array kFluidKeys{&key::kDensity, &key::kViscosity, &key::kLevel, &key::kVelocityField,
                                &key::kPressureField};
constexpr std::array kSchemeKeys{&key::kScheme,
                                 &key::kKernel,
                                 &key::kSmoothing,
                                 &key::kWallKind,
                                 &key::kWallLaw,
                                 &key::kPrecision,
                                 &key::kArtificialViscosity,
                                 &key::kDensityDiffusion,
                                 &key::kAcousticDamping,
                                 &key::kShifting,
                                 &key::kCfl,
                                 &key::kSoundSpeed,
                                 &key::kTimeStep};
constexpr std::array kInletKeys{&key::kFace, &key::kPatchMin, &key::kPatchMax, &key::kInletSpeed};
constexpr std::array kOutletKeys{&key::kFace, &key::kPatchMin, &key::kPatchMax};
constexpr std::array kProbeKeys{&key::kQuantity, &key::kAt, &key::kObject};
constexpr std::array kRunKeys{&key::kSampleEvery};
constexpr std::array kViewKeys{&key::kField,  &key::kStyle,   &key::kClip,
                               &key::kClipAt, &key::kAzimuth, &key::kElevation};

constexpr SectionDeclaration kFluid{.name = "fluid", .help = "The liquid and how it starts.", .keys = kFluidKeys};
constexpr SectionDeclaration kScheme{.name = "sph", .help = "The numerical method.", .keys = kSchemeKeys};
constexpr SectionDeclaration kInlet{
    .name = "inlet", .repeated = true, .help = "A hole through which liquid enters.", .keys = kInletKeys};
constexpr SectionDeclaration kOutlet{
    .name = "outlet", .repeated = true, .help = "A hole through which liquid falls out freely.", .keys = kOutletKeys};
constexpr SectionDeclaration kProbe{.name = "probe",
                                    .repeated = true,
                                    .live = true,
                                    .help = "Columns of `series.csv` and curves in the plot.",
                                    .keys = kProbeKeys};
constexpr SectionDeclaration kRun{.name = "run", .keys = kRunKeys};
constexpr SectionDeclaration kView{.name = "view", .keys = kViewKeys};

const SectionDeclaration& domainSection() {
  static const std::vector<const Declaration*> keys = [] {
    std::vector all{&key::kMin, &key::kMax, &key::kSpacing, &key::kGravity, &key::kTilt, &key::kBoundary};
    using Keys = std::span<const Declaration>;
    for (const Keys group : {Keys{key::kAxisBoundaries}, Keys{key::kFaceBoundaries}, Keys{&key::kWalls, 1},
                             Keys{key::kFaceWalls}, Keys{key::kFaceSlides}}) {
      for (const Declaration& declaration : group) {
        all.push_back(&declaration);
      }
    }
    all.insert(all.end(), motionKeys().begin(), motionKeys().end());
    return all;
  }();
  static const SectionDeclaration section{.name = "domain", .help = "The tank, its walls and gravity.", .keys = keys};
  return section;
}

const SectionDeclaration& objectSection() {
  static const std::vector<const Declaration*> keys = [] {
    std::vector all{&key::kShape, &key::kFile};
    std::ranges::copy_if(solidKeys(), std::back_inserter(all), [](const Declaration* solidKey) {
      return solidKey->key != key::kShape.key && solidKey->key != key::kFile.key;
    });
    all.insert(all.end(), scanKeys().begin(), scanKeys().end() - 1);
    all.insert(all.end(), {&key::kMaterial, &key::kSurface, &key::kSlide, &key::kVelocity, &key::kBodyDensity,
                           &key::kMass, &key::kCenterOfMass});
    all.insert(all.end(), motionKeys().begin(), motionKeys().end());
    return all;
  }();
  static const SectionDeclaration section{
      .name = "object",
      .repeated = true,
      .help = "A shape of liquid, solid or nothing. It may reach past the domain; where two overlap, the later wins.",
      .keys = keys};
  return section;
}

Fluid readFluid(const Section& section, const Domain& domain) {
  Fluid fluid{.density = section.number(key::kDensity, {.slider = {{500, 15000}}}),
              .viscosity = section.number(key::kViscosity, {.slider = {{1e-7, 0.1}}})};
  if (section.has(key::kLevel)) {
    const int up = domain.up();
    fluid.level = section.number(key::kLevel, {.slider = {{domain.bounds.min[up], domain.bounds.max[up]}}});
  }
  if (section.has(key::kVelocityField)) {
    fluid.velocity = section.formulas(key::kVelocityField, domain.dimensions, {.shown = false});
  }
  if (section.has(key::kPressureField)) {
    fluid.pressure = section.formula(key::kPressureField, {.shown = false});
  }
  return fluid;
}

Scheme readScheme(const Section& section, int dimensions) {
  const Preset& preset = kPresets.at(readChoice(section, key::kScheme));
  const auto number = [&](const Declaration& key, double initial, Range slider) {
    return section.number(key, {.initial = Value{initial}, .slider = {slider}});
  };
  const auto choice = [&](const Declaration& key, std::string_view initial) {
    return readChoice(section, key, {.initial = Value{std::string{initial}}});
  };
  Scheme scheme{
      .kernel = static_cast<KernelKind>(choice(key::kKernel, preset.kernel)),
      .smoothing = number(key::kSmoothing, dimensions == 2 ? preset.smoothing2d : preset.smoothing3d, {1, 2.5}),
      .walls = static_cast<WallKind>(choice(key::kWallKind, preset.walls)),
      .wallLaw = section.flag(key::kWallLaw, {.initial = Value{preset.wallLaw}}),
      .doublePrecision = section.text(key::kPrecision) == "double",
      .artificialViscosity = number(key::kArtificialViscosity, preset.artificialViscosity, {0, 0.3}),
      .densityDiffusion = number(key::kDensityDiffusion, preset.densityDiffusion, {0, 0.3}),
      .acousticDamping = number(key::kAcousticDamping, preset.acousticDamping, {0, 1}),
      .shifting = number(key::kShifting, preset.shifting, {0, 4}),
      .cfl = number(key::kCfl, preset.cfl, {0.05, 0.4})};
  if (section.has(key::kTimeStep)) {
    scheme.timeStep = section.number(key::kTimeStep);
  }
  return scheme;
}

std::optional<double> readSoundSpeed(const Section& section, double expected) {
  constexpr double kLeastFactor = 5;
  const bool given = section.has(key::kSoundSpeed);
  const double speed = section.number(key::kSoundSpeed, {.initial = Value{kSoundSpeedFactor * expected},
                                                         .slider = {{kLeastFactor * expected, 50 * expected}}});
  if (speed < kLeastFactor * expected) {
    section.warn(key::kSoundSpeed,
                 fmt::format("the liquid may reach {}, and will be springy unless sound is {} times as fast",
                             formatQuantity(expected, "m/s"), kSoundSpeedFactor));
  }
  return given ? std::optional{speed} : std::nullopt;
}

void readFloating(const Section& section, const Setup& setup, Object& object) {
  const int dimensions = setup.domain.dimensions;
  if (section.has(key::kMass)) {
    object.mass = section.number(key::kMass, {.unit = dimensions == 2 ? "kg/m" : "kg"});
    section.ignore(key::kBodyDensity, "the mass is given");
  } else {
    const double liquid = setup.fluid.density;
    object.density =
        section.number(key::kBodyDensity, {.initial = Value{liquid / 2}, .slider = {{liquid / 10, 3 * liquid}}});
  }
  if (section.has(key::kCenterOfMass)) {
    object.centerOfMass =
        section.vector(key::kCenterOfMass, dimensions, {.slider = travelOver(boundsOf(object.solid), dimensions)});
  }
}

/// An upper bound, which is exact for all but polygons and meshes.
double thicknessOf(const Solid& solid, int dimensions) {
  const glm::dvec3 size = boundsOf(solid).size();
  const double least = std::min({size.x, size.y, size[dimensions - 1]});
  if (const auto* cylinder = std::get_if<Cylinder>(&solid)) {
    return std::min(2 * cylinder->radius, glm::distance(cylinder->from, cylinder->to));
  }
  if (const auto* ribbon = std::get_if<Ribbon>(std::get_if<Shape>(&solid))) {
    return ribbon->width;
  }
  const auto* arc = std::get_if<Arc>(std::get_if<Shape>(&solid));
  return arc != nullptr ? std::min(least, arc->width) : least;
}

void warnIfUnresolved(const Section& section, const Object& object, const Domain& domain) {
  if (isEmpty(intersection(boundsOf(object.solid), domain.bounds), domain.dimensions)) {
    if (!object.moves()) {
      section.warn(key::kMaterial, "the object is outside the domain");
    }
    return;
  }
  const double thickness = thicknessOf(object.solid, domain.dimensions);
  if (thickness < (object.isRigid() ? 2 : 1) * domain.spacing * (1 - 1e-9)) {
    section.warn(key::kMaterial,
                 fmt::format("the object is {} thick, which is under {}; make it thicker or domain.spacing smaller",
                             formatQuantity(thickness, "m"),
                             object.isRigid() ? "two spacings, so liquid may feel or leak through it" : "one spacing"));
  }
}

Solid readShapeOrScan(const Section& section, const Domain& domain) {
  if (section.text(key::kShape, {.shown = false}) != "map") {
    return readSolid(section, domain.bounds, domain.dimensions, domain.spacing);
  }
  if (domain.dimensions == 2) {
    section.fail(key::kShape, "water takes a map only in a 3-D scene; give the domain three coordinates");
  }
  return readScanSolid(section, key::kFile, domain.bounds, Unseen::Filled);
}

Object readObject(const Section& section, const Setup& setup) {
  using Material = Object::Material;
  const Domain& domain = setup.domain;
  const int dimensions = domain.dimensions;
  Object object{.name = section.item(),
                .solid = readShapeOrScan(section, domain),
                .material = static_cast<Material>(readChoice(section, key::kMaterial))};
  const auto velocity = [&](const Declaration& key) {
    return section.vector(key, dimensions, {.slider = {{-briskSpeed(domain), briskSpeed(domain)}}});
  };
  if (object.isRigid()) {
    object.surface.slips = section.text(key::kSurface, {.shown = section.has(key::kSurface)}) == "free-slip";
  } else {
    section.ignore(key::kSurface, "only a solid or a floating body has one");
  }
  if (!object.isRigid() || object.surface.slips) {
    section.ignore(key::kSlide, "only a no-slip surface drags the liquid along");
  } else if (section.has(key::kSlide)) {
    object.surface.slide = velocity(key::kSlide);
  }
  if (object.material == Material::Solid || object.material == Material::Empty) {
    section.ignore(key::kVelocity, "only liquid or a floating body has one; a solid is moved by its motion");
  } else if (section.has(key::kVelocity)) {
    object.velocity = velocity(key::kVelocity);
  }
  if (object.material == Material::Floating) {
    readFloating(section, setup, object);
  } else {
    for (const Declaration* key : {&key::kBodyDensity, &key::kMass, &key::kCenterOfMass}) {
      section.ignore(*key, "only a floating body has one");
    }
  }
  if (object.material == Material::Solid) {
    object.motion = readMotion(section, boundsOf(object.solid), dimensions);
  } else {
    for (const Declaration* key : motionKeys()) {
      section.ignore(*key, "only a solid follows a motion");
    }
  }
  if (object.moves() && std::holds_alternative<VoxelsPtr>(object.solid)) {
    section.fail(key::kShape,
                 "a map cannot float or follow a motion of its own; domain.motion shakes it with the tank");
  }
  warnIfUnresolved(section, object, domain);
  return object;
}

View readView(const Section& section, const Domain& domain) {
  View view{.field = static_cast<View::Field>(readChoice(section, key::kField)),
            .style = static_cast<ParticleLayer::Style>(readChoice(section, key::kStyle))};
  if (domain.dimensions == 2) {
    for (const Declaration* key : {&key::kClip, &key::kClipAt, &key::kAzimuth, &key::kElevation}) {
      section.ignore(*key, "the scene is 2-D");
    }
    return view;
  }
  const std::string clip = section.text(key::kClip);
  const bool cuts = clip != "none";
  const int axis = cuts ? clip.back() - 'x' : 0;
  const double at = section.number(key::kClipAt, {.initial = Value{domain.bounds.center()[axis]},
                                                  .slider = {{domain.bounds.min[axis], domain.bounds.max[axis]}},
                                                  .shown = cuts});
  if (cuts) {
    view.cutNormal[axis] = clip.front() == '-' ? -1 : 1;
    view.cutOffset = view.cutNormal[axis] * at;
  }
  view.azimuth = section.number(key::kAzimuth, {.shown = false});
  view.elevation = section.number(key::kElevation, {.shown = false});
  return view;
}

void checkPeriods(const Section& section, const Setup& setup) {
  // Else a particle could be its own neighbour's neighbour on both sides.
  const double least = 2.5 * setup.support();
  for (int axis = 0; axis < setup.domain.dimensions; ++axis) {
    const double length = setup.domain.bounds.size()[axis];
    if (setup.domain.isPeriodic(axis) && length < least * (1 - 1e-9)) {
      section.fail(key::kMax,
                   fmt::format("the periodic {} axis is {} long, but needs {}, which is 2.5 times the kernel's "
                               "reach; make it longer or domain.spacing smaller",
                               kAxisNames[axis], formatQuantity(length, "m"), formatQuantity(least, "m")));
    }
  }
}

void checkLiquid(const Section& domain, const Section& fluid, const Space& space) {
  const Setup& setup = space.setup();
  if (std::ranges::any_of(setup.openings, &Opening::isInlet)) {
    return;
  }
  if (space.fills().empty()) {
    const bool meant = setup.fluid.level || std::ranges::find(setup.objects, Object::Material::Fluid,
                                                              &Object::material) != setup.objects.end();
    fluid.fail(key::kLevel, meant ? "the scene has no fluid: all of it lies outside the domain"
                                  : "the scene has no fluid; set this, or add an [[inlet]] or an [[object]] with "
                                    "material = \"fluid\"");
  }
  const auto resolved = [&](const Fill& fill) {
    const glm::dvec3 size = fill.bounds.size();
    return std::min({size.x, size.y, size[setup.domain.up()]}) >= setup.domain.spacing * (1 - 1e-9);
  };
  if (!std::ranges::any_of(space.fills(), resolved)) {
    domain.fail(key::kSpacing, fmt::format("the scene has no fluid: all of it is thinner than this spacing of {}",
                                           formatQuantity(setup.domain.spacing, "m")));
  }
}

void checkCount(const Section& section, const Census& census) {
  constexpr double kMost = 2e9;
  if (census.fluid + census.walls > kMost) {
    section.fail(key::kSpacing,
                 fmt::format("about {:.2g} particles will not fit in memory; make this larger or the scene smaller",
                             census.fluid + census.walls));
  }
}

}  // namespace

std::span<const SectionDeclaration> sections() {
  static const std::array all{domainSection(), kFluid, kScheme, objectSection(), kInlet, kOutlet, kProbe, kRun, kView};
  return all;
}

Setup readSetup(Reader& reader) {
  const Section domain = reader.section(domainSection());
  const Section fluid = reader.section(kFluid);
  const Section scheme = reader.section(kScheme);
  Setup setup{.domain = readDomain(domain)};
  setup.fluid = readFluid(fluid, setup.domain);
  setup.scheme = readScheme(scheme, setup.domain.dimensions);
  const std::vector<Section> objects = reader.items(objectSection());
  for (const Section& section : objects) {
    setup.objects.push_back(readObject(section, setup));
  }
  std::vector<Section> openings;
  for (const SectionDeclaration* kind : {&kInlet, &kOutlet}) {
    for (const Section& section : reader.items(*kind)) {
      setup.openings.push_back(readOpening(section, kind == &kInlet, setup.domain, setup.openings));
      openings.push_back(section);
    }
  }
  for (const Section& section : reader.items(kProbe)) {
    setup.probes.push_back(readProbe(section, setup));
    warnOfProbe(section, setup, setup.probes.back());
  }
  setup.view = readView(reader.section(kView), setup.domain);
  setup.sampleInterval = reader.section(kRun).number(key::kSampleEvery, {.shown = false});

  checkPeriods(domain, setup);
  const Space space{setup};
  checkLiquid(domain, fluid, space);
  setup.census = estimateCensus(setup);
  checkCount(domain, setup.census);
  warnOfLevel(fluid, setup);
  for (int object = 0; object < std::ssize(objects); ++object) {
    warnOfObject(objects[object], space, object);
  }
  for (int opening = 0; opening < std::ssize(openings); ++opening) {
    warnOfOpening(openings[opening], space, opening);
  }
  setup.expectedSpeed = expectedSpeedOf(space);
  setup.scheme.soundSpeed = readSoundSpeed(scheme, setup.expectedSpeed);
  return setup;
}

}  // namespace fluxarium::sph
