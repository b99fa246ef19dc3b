#include "compute/reservoir/view/picture.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "compute/reservoir/view/fields.h"
#include "compute/reservoir/view/lines.h"
#include "compute/reservoir/view/surface.h"
#include "compute/reservoir/view/transect.h"
#include "compute/reservoir/view/words.h"

namespace fluxarium::reservoir {

using namespace view;

namespace {

using Field = ReservoirViewSettings::Field;

/// An end of a filter, moved outwards by what single precision may lose of a value that equals it.
float widened(double end, double way) {
  return static_cast<float>(std::clamp<double>(end * (1 + std::copysign(3e-7, end) * way), -FLT_MAX, FLT_MAX));
}

bool choosesAlike(const ReservoirViewSettings& a, const ReservoirViewSettings& b) {
  return a.first == b.first && a.last == b.last && a.filter == b.filter;
}

}  // namespace

class Picture::Parts {
public:
  Parts(Executor& executor, const Case& deck)
      : executor_{&executor},
        deck_{&deck},
        units_{unitsOf(deck.units)},
        layout_{deck.grid, units_.length.inSi},
        surface_{executor, deck.grid, layout_},
        crossed_{executor},
        crossedValues_{executor} {}

  std::optional<int> publish(const ReservoirViewSettings& settings, const Moment& moment, const ViewRequest& request,
                             FrameStorage& storage, Frame& frame) {
    CellLayer layer{.edges = settings.edges,
                    .lengthUnit = std::string{units_.length.label},
                    .exaggeration = exaggerationOf(settings),
                    .captions = captionsOf(*deck_, settings)};
    const bool chosenAnew = !chosenBy_ || !choosesAlike(*chosenBy_, settings);
    if (chosenAnew || (settings.filter && !isOfRock(settings.filter->field))) {
      chosenBy_.reset();
      surface_.choose(choiceOf(settings, moment));
      chosenBy_ = settings;
    }
    surface_.exaggerate(layer.exaggeration);
    describeField(settings, moment, layer);
    layer.count = surface_.faceCount();
    if (layer.count > 0) {
      surface_.write(readerOf(settings.field, moment),
                     reinterpret_cast<CellFace*>(storage.acquire(layer.count * sizeof(CellFace))));
    } else {
      layer.captions.emplace_back("no cell passes");
    }
    if (settings.wells) {
      addBores(deck_->grid, layout_, settings, moment, layer);
    }

    Space& space = frame.space.emplace(spaceOf(settings, layer.exaggeration));
    if (frame.view.outlines && !layer.captions.empty()) {
      layer.outline = outline(layer.exaggeration);
    }
    const std::optional<int> picked = pick(request.pick, chosenAnew);
    if (picked) {
      frame.inspection = factsOf(*deck_, moment, *picked);
      space.lines.push_back(selectionOf(layout_.cornersOfCell(*picked, layer.exaggeration)));
    }
    frame.inspectable = true;
    frame.timeUnit = "day";
    frame.cells = std::make_shared<const CellLayer>(std::move(layer));
    return picked;
  }

  std::optional<int> cellInSight(const Sight& sight) { return surface_.cellInSight(sight); }

  Profile profile(const ReservoirViewSettings& settings, const CellValues* values, const Segment& line) {
    if (const std::pair asked{line, settings}; crossedBy_ != asked) {
      crossed_.assign(cellsAlong(deck_->grid, layout_, settings, exaggerationOf(settings), line));
      crossedValues_.reset(crossed_.size());
      crossedBy_ = asked;
    }
    const Field field = settings.field == Field::Ternary ? Field::Oil : settings.field;
    forEachItem(*executor_, "reservoir/read_cells", {static_cast<int>(crossed_.size())},
                ReadCells{readerOf(field, {.values = values}), crossed_.data(), crossedValues_.data()});
    const FieldStyle style = styleOf(field, units_);
    return {.line = line,
            .label = std::string{style.label},
            .unit = std::string{style.unit.label},
            .isSi = false,
            .values = crossedValues_.download()};
  }

private:
  double exaggerationOf(const ReservoirViewSettings& settings) const {
    return settings.exaggeration > 0 ? settings.exaggeration : layout_.automaticExaggeration();
  }

  FieldReader readerOf(Field field, const Moment& moment) const {
    return {field, styleOf(field, units_).unit.inSi, moment.values, surface_.shapes()};
  }

  Choice choiceOf(const ReservoirViewSettings& settings, const Moment& moment) const {
    Choice choice{.first = settings.first, .last = settings.last};
    if (const std::optional<ReservoirViewSettings::Filter>& filter = settings.filter) {
      choice.filters = true;
      choice.field = readerOf(filter->field, moment);
      choice.least = widened(filter->least, -1);
      choice.most = widened(filter->most, 1);
    }
    return choice;
  }

  void describeField(const ReservoirViewSettings& settings, const Moment& moment, CellLayer& layer) {
    const FieldStyle style = styleOf(settings.field, units_);
    layer.label = style.label;
    if (settings.field == Field::Ternary) {
      layer.mixture = {"water", "oil", "gas"};
      return;
    }
    // Of all the cells, so that a slice keeps the colours that it had in the whole.
    std::optional<Range>& range = ranges_[settings.field];
    if (settings.field == Field::Permeability) {
      range = range ? *range : rangeInDecades(deck_->grid.permeability[0], style.unit.inSi);
    } else {
      range = rangeFor(style, surface_.extremesOf(readerOf(settings.field, moment)), range);
    }
    layer.unit = style.unit.label.empty() ? style.legendNote : style.unit.label;
    layer.low = range->low;
    layer.high = range->high;
    layer.fixedLow = settings.floor;
    layer.logarithmic = settings.field == Field::Permeability;
    layer.hue = style.hue;
  }

  Space spaceOf(const ReservoirViewSettings& settings, double exaggeration) const {
    const glm::dvec2 home = layout_.homeAngles();
    glm::dvec3 size = layout_.size();
    size.z = size.z * exaggeration + (settings.wells ? headHeight(layout_) : 0);
    return {.bounds = {glm::dvec3{0}, size},
            .azimuth = settings.azimuth.value_or(home.x),
            .elevation = settings.elevation.value_or(home.y)};
  }

  const std::vector<glm::vec3>& outline(double exaggeration) {
    if (!outline_ || outline_->first != exaggeration) {
      outline_.emplace(exaggeration, outlineOf(deck_->grid, layout_, exaggeration));
    }
    return outline_->second;
  }

  /// A cell stays picked while a front moves past it, but not when its user slices it away or buries it.
  std::optional<int> pick(const std::optional<Sight>& sight, bool chosenAnew) {
    if (sight != sight_ || (chosenAnew && !(picked_ && surface_.exposes(*picked_)))) {
      picked_ = sight ? surface_.cellInSight(*sight) : std::nullopt;
      sight_ = sight;
    }
    return picked_;
  }

  Executor* executor_;
  const Case* deck_;
  DeckUnits units_;
  Layout layout_;
  Surface surface_;
  std::optional<ReservoirViewSettings> chosenBy_;
  std::map<Field, std::optional<Range>> ranges_;
  std::optional<std::pair<double, std::vector<glm::vec3>>> outline_;
  std::optional<Sight> sight_;
  std::optional<int> picked_;
  std::optional<std::pair<Segment, ReservoirViewSettings>> crossedBy_;
  Buffer<int> crossed_;
  Buffer<float> crossedValues_;
};

double automaticExaggeration(const Grid& grid) {
  return Layout{grid, 1}.automaticExaggeration();
}

Picture::Picture(Executor& executor, std::shared_ptr<const Case> deck) : executor_{&executor}, deck_{std::move(deck)} {}

Picture::~Picture() = default;

double Picture::executorBytes(const Case& deck) {
  return Surface::bytesFor(deck.grid);
}

Picture::Parts& Picture::parts() {
  if (!parts_) {
    parts_ = std::make_unique<Parts>(*executor_, *deck_);
  }
  return *parts_;
}

std::optional<int> Picture::publish(const ReservoirViewSettings& settings, const Moment& moment,
                                    const ViewRequest& request, FrameStorage& storage, Frame& frame) {
  return parts().publish(settings, moment, request, storage, frame);
}

Profile Picture::profile(const ReservoirViewSettings& settings, const CellValues* values, const Segment& line) {
  return parts().profile(settings, values, line);
}

std::optional<int> Picture::cellInSight(const Sight& sight) {
  return parts_ ? parts_->cellInSight(sight) : std::nullopt;
}

}  // namespace fluxarium::reservoir
