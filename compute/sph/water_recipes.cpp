#include "compute/sph/water_recipes.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "compute/scene/input_error.h"
#include "compute/scene/units.h"
#include "compute/sph/layout/lattice.h"
#include "compute/sph/read/read_domain.h"

namespace fluxarium::sph {
namespace {

using Gesture = Addable::Gesture;
using Material = Object::Material;

Keys madeOf(std::string_view material) {
  return {{"material", word(material)}};
}

/// Turns gestures into items. In 3-D they are made on a level plane, and the heights are chosen here.
class Maker {
public:
  Maker(Drafter drafter, const Setup& setup) : drafter_{std::move(drafter)}, setup_{&setup} {}

  double floor() const { return domain().bounds.min[domain().up()]; }

  /// Of the deepest liquid at the start, or else half way up.
  double surface() const {
    std::optional<double> top = setup_->fluid.level;
    for (const Object& object : setup_->objects) {
      if (object.material == Material::Fluid) {
        top = std::max(top.value_or(floor()), boundsOf(object.solid).max[domain().up()]);
      }
    }
    return std::min(top.value_or(heightAt(0.5)), domain().bounds.max[domain().up()]);
  }

  Alteration baffle(const Drawn& drawn) const {
    const double thickness = wallThickness();
    Box3 box;
    int across = 0;
    if (isFlat()) {
      const glm::dvec3 top = drafter_.flush(drawn.points.back());
      box = {{top.x, floor(), 0}, {top.x, top.y < floor() + thickness ? heightAt(0.25) : top.y, 0}};
    } else {
      const auto [from, to] = drawnLine(drafter_, drawn);
      across = std::abs(to.x - from.x) < std::abs(to.y - from.y) ? 0 : 1;
      box = raised({glm::min(from, to), glm::max(from, to)}, 0.25);
    }
    box.min[across] = std::clamp(drafter_.rounded(box.center()[across] - thickness / 2), domain().bounds.min[across],
                                 std::max(domain().bounds.max[across] - thickness, domain().bounds.min[across]));
    box.max[across] = box.min[across] + thickness;
    return object("baffle", boxKeys(drafter_, box), "solid");
  }

  Alteration wall(const Drawn& drawn) const {
    return object("wall", strokeKeys(drafter_, drawn, wallThickness()), "solid");
  }

  Alteration block(const Drawn& drawn) const {
    return object("block", boxKeys(drafter_, raised(drawnBox(drafter_, drawn), 0.25)), "solid");
  }

  Alteration pillar(const Drawn& drawn) const {
    const Circle foot = drawnCircle(drafter_, drawn);
    return isFlat() ? object("disc", sphereKeys(drafter_, {foot.center, 0}, foot.radius), "solid")
                    : object("pillar", pillarKeys(drafter_, foot, {floor(), heightAt(0.6)}), "solid");
  }

  Alteration mesh(const Drawn& drawn) const { return drawnMesh(drafter_, drawn, madeOf("solid"), madeOf("empty")); }

  /// It goes ahead of the solids that it meets, so that it fills round them, unless they are hollowed out later.
  Alteration liquid(const Drawn& drawn) const {
    const Box3 box = raised(drawnBox(drafter_, drawn), 0.5);
    Alteration added = object("liquid", boxKeys(drafter_, box), "fluid");
    const Object* next = nullptr;
    for (const Object& other : setup_->objects) {
      if (!isEmpty(intersection(box, boundsOf(other.solid)), domain().dimensions)) {
        next = next == nullptr && other.isRigid() ? &other : next;
        next = other.material == Material::Empty ? nullptr : next;
      }
    }
    if (next != nullptr) {
      placeBefore(drafter_.scene(), "object." + next->name, added);
    }
    return added;
  }

  Alteration raft(const Drawn& drawn) const {
    Box3 box = drawnBox(drafter_, drawn);
    if (!isFlat()) {
      const double half = std::max(drafter_.rounded(std::min(box.size().x, box.size().y) / 4), 1.5 * drafter_.step());
      box.min.z = std::max(surface() - half, floor());
      box.max.z = box.min.z + 2 * half;
    }
    return object("raft", boxKeys(drafter_, box), "floating");
  }

  Alteration ball(const Drawn& drawn) const {
    const Circle circle = drawnCircle(drafter_, drawn);
    glm::dvec3 center{circle.center, isFlat() ? 0 : surface()};
    center[domain().up()] = std::max(center[domain().up()], floor() + circle.radius);
    return object("ball", sphereKeys(drafter_, center, circle.radius), "floating");
  }

  Alteration inlet(const Drawn& drawn) const {
    const Value speed{formatQuantity(tidyBelow(briskSpeed(domain()) / 4), "m/s")};
    return drafter_.item("inlet", "inlet", holeKeys(drawn) + Keys{{"speed", speed}});
  }

  Alteration outlet(const Drawn& drawn) const { return drafter_.item("outlet", "outlet", holeKeys(drawn)); }

  Alteration depth(const Drawn& drawn) const {
    glm::dvec3 foot = drafter_.inside(drawn.points.back());
    foot[domain().up()] = floor();
    return pointProbe("depth", foot);
  }

  Alteration pressure(const Drawn& drawn) const {
    const std::optional<Hit> hit = solidUnder(drawn);
    return pointProbe("pressure", drafter_.inside(hit && !isFlat() ? hit->at : drawn.points.back()));
  }

  Alteration velocity(const Drawn& drawn) const { return pointProbe("velocity", drafter_.inside(drawn.points.back())); }

  Alteration force(const Drawn& drawn) const {
    const std::optional<Hit> hit = solidUnder(drawn);
    const std::string target = hit ? setup_->objects[hit->piece].name : nearestTarget(drawn.points.back());
    Alteration added = drafter_.item("probe", "force", {{"quantity", word("force")}, {"object", word(target)}});
    added.note = "It reads the force on \"" + target + "\".";
    return added;
  }

private:
  const Domain& domain() const { return setup_->domain; }
  bool isFlat() const { return domain().dimensions == 2; }
  double wallThickness() const { return drafter_.step() * std::ceil(3 * domain().spacing / drafter_.step() - 1e-6); }

  double heightAt(double share) const {
    return floor() + std::max(drafter_.rounded(share * domain().bounds.size()[domain().up()]), 2 * drafter_.step());
  }

  /// In 3-D, from the floor up to that share of the tank's height.
  Box3 raised(Box3 box, double share) const {
    if (!isFlat()) {
      box.min.z = floor();
      box.max.z = heightAt(share);
    }
    return box;
  }

  Alteration object(std::string_view stem, const Keys& shape, std::string_view material) const {
    return drafter_.item("object", stem, shape + madeOf(material));
  }

  Alteration pointProbe(std::string_view quantity, glm::dvec3 at) const {
    return drafter_.item("probe", quantity, {{"quantity", word(quantity)}, {"at", drafter_.point(at)}});
  }

  double distanceToFace(glm::dvec3 point, int face) const {
    return std::abs(point[face / 2] - (face % 2 == 0 ? domain().bounds.min : domain().bounds.max)[face / 2]);
  }

  /// Its `piece` is an index among all the objects.
  std::optional<Hit> solidUnder(const Drawn& drawn) const {
    std::vector<Piece> pieces(setup_->objects.size());
    for (std::size_t index = 0; index < pieces.size(); ++index) {
      if (const Object& other = setup_->objects[index]; other.isRigid()) {
        pieces[index] = {.bounds = boundsOf(other.solid),
                         .distance = [&other](glm::dvec3 point) { return signedDistance(other.solid, point); }};
      }
    }
    if (isFlat()) {
      return pieceAt(pieces, sightAt(glm::dvec2{drawn.points.back()}), 0);
    }
    return drawn.sight ? pieceAt(pieces, *drawn.sight, 0) : std::nullopt;
  }

  /// In 3-D every click is on the floor, which therefore does not count.
  std::string nearestTarget(glm::dvec3 point) const {
    std::vector<std::pair<double, std::string>> targets;
    for (const Object& other : setup_->objects) {
      if (other.isRigid()) {
        targets.emplace_back(signedDistance(other.solid, point), other.name);
      }
    }
    for (int face = 0; face < 4; ++face) {
      if (domain().hasWall(face)) {
        targets.emplace_back(distanceToFace(point, face), "tank." + std::string{nameOfFace(face, domain().dimensions)});
      }
    }
    if (targets.empty()) {
      throw InputError("A force probe needs a solid or a wall, and the scene has neither.");
    }
    return std::ranges::min(targets).second;
  }

  /// In the nearest of the first four faces: in 3-D, a side.
  Keys holeKeys(const Drawn& drawn) const {
    const glm::dvec3 point = drafter_.inside(drawn.points.back());
    const int face = std::ranges::min({0, 1, 2, 3}, {}, [&](int each) {
      return std::pair{domain().isPeriodic(each / 2), distanceToFace(point, each)};
    });
    const Box3& bounds = domain().bounds;
    const glm::dvec3 size = glm::min(glm::dvec3{drafter_.handy()}, bounds.size());
    const glm::dvec3 low = glm::max(glm::min(drafter_.rounded(point - size / 2.0), bounds.max - size), bounds.min);
    Box3 patch{low, low + size};
    patch.min[face / 2] = patch.max[face / 2] = (face % 2 == 0 ? bounds.min : bounds.max)[face / 2];
    return {{"face", word(nameOfFace(face, domain().dimensions))},
            {"min", drafter_.point(patch.min)},
            {"max", drafter_.point(patch.max)}};
  }

  Drafter drafter_;
  const Setup* setup_;
};

}  // namespace

std::vector<Recipe> recipesFor(const Drafter& drafter, const Setup& setup) {
  const Maker maker{drafter, setup};
  const bool isFlat = setup.domain.dimensions == 2;
  const double floor = isFlat ? 0 : maker.floor();
  const double surface = isFlat ? 0 : maker.surface();
  const double middle = (floor + surface) / 2;
  const std::string corners = isFlat ? "Drag from corner to corner." : "Drag out its base on the floor.";
  const std::string rim = "Drag from the centre to the rim.";
  std::vector<Recipe> recipes;
  const auto add = [&](Addable addable, Alteration (Maker::*make)(const Drawn&) const) {
    recipes.push_back({std::move(addable), [=](const Drawn& drawn) { return (maker.*make)(drawn); }});
  };
  if (isFlat) {
    add({"baffle", "Baffle", "piece_baffle", "Click where its top is to be. It stands on the floor."}, &Maker::baffle);
    add({"wall", "Wall", "piece_wall", "Draw a wall with the pointer.", Gesture::Stroke}, &Maker::wall);
  } else {
    add({"baffle", "Baffle", "piece_baffle", "Drag along the floor from end to end.", Gesture::Line, floor},
        &Maker::baffle);
  }
  add({"block", "Block", "piece_box", corners, Gesture::Box, floor}, &Maker::block);
  add({"pillar", isFlat ? "Disc" : "Pillar", isFlat ? "piece_disc" : "piece_pillar", rim, Gesture::Circle, floor},
      &Maker::pillar);
  add({"mesh", "Mesh", "piece_mesh",
       isFlat ? "Choose a mesh, whose cross-section stands on the floor." : "Choose a mesh to stand on the floor.",
       Gesture::File, floor},
      &Maker::mesh);
  add({"liquid", "Liquid", "fluid", corners, Gesture::Box, floor}, &Maker::liquid);
  add({"raft", "Floating box", "floating", "Drag from corner to corner.", Gesture::Box, surface}, &Maker::raft);
  add({"ball", "Floating ball", "piece_disc", rim, Gesture::Circle, surface}, &Maker::ball);
  if (!setup.domain.motion) {
    add({"inlet", "Inlet", "inlet", "Click beside the wall where liquid is to enter.", Gesture::Click, middle},
        &Maker::inlet);
    add({"outlet", "Outlet", "outlet", "Click beside the wall where liquid is to leave.", Gesture::Click, floor},
        &Maker::outlet);
  }
  add({"depth", "Depth gauge", "piece_gauge", "Click where the liquid's height is to be read.", Gesture::Click, floor,
       true},
      &Maker::depth);
  add({"pressure", "Pressure probe", "probe", "Click where the pressure is to be read.", Gesture::Click, floor, true},
      &Maker::pressure);
  add({"velocity", "Velocity probe", "probe", "Click where the velocity is to be read.", Gesture::Click, middle, true},
      &Maker::velocity);
  add({"force", "Force probe", "piece_force", "Click the solid or the wall whose load is to be read.", Gesture::Click,
       floor, true},
      &Maker::force);
  return recipes;
}

}  // namespace fluxarium::sph
