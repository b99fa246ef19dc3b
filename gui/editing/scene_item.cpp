#include "gui/editing/scene_item.h"

#include "compute/run/picture_settings.h"
#include "compute/run/solver.h"
#include "compute/scene/entry.h"
#include "gui/controls/parameter_form.h"
#include "gui/text.h"

namespace fluxarium::gui {

SceneItem SceneItem::at(std::string_view path) {
  const std::string_view section = firstPartOf(path);
  return {std::string{section}, std::string{relativePath(path, section)}};
}

std::string SceneItem::path() const {
  return joinPath(section, name);
}

bool isOfThePicture(const Parameter& parameter) {
  return parameter.section == "view" || isPictureKey(parameter.key) || parameter.key == "run.speed";
}

bool isListed(const Parameter& parameter) {
  return belongsToAnItem(parameter) || (!parameter.item.empty() && !isOfThePicture(parameter));
}

bool belongsToAnItem(const Parameter& parameter) {
  return isOffered(parameter) && !parameter.section.empty() && !isOfThePicture(parameter);
}

bool comesAndGoes(const Parameter& parameter) {
  return parameter.isImplied || parameter.isRemovable;
}

bool isFeatured(const Parameter& parameter, const Scene& scene) {
  const Declaration& declaration = *parameter.declaration;
  return belongsToAnItem(parameter) && declaration.takesEffect == TakesEffect::NextStep &&
         toQt(scene.solver->featured).split('|').contains(toQt(declaration.key));
}

bool isGathered(const Parameter& parameter, const Scene& scene) {
  return !comesAndGoes(parameter) && isFeatured(parameter, scene);
}

QString nameOfSection(const std::string& section, const Scene& scene) {
  if (section.empty()) {
    return "controls";
  }
  return section == scene.solver->name ? "numerics" : toQt(section);
}

}  // namespace fluxarium::gui
