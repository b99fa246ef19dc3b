#pragma once

#include <QString>

#include <string>
#include <string_view>

namespace fluxarium {
struct Scene;
struct Parameter;
}  // namespace fluxarium

namespace fluxarium::gui {

/// A table of a scene. With no section, it stands for the controls that the solver features.
struct SceneItem {
  std::string section;
  std::string name;

  /// From "object.wall".
  static SceneItem at(std::string_view path);
  std::string path() const;

  auto operator<=>(const SceneItem&) const = default;
};

/// Whether it says how the run is shown, and not what is run.
bool isOfThePicture(const Parameter& parameter);
/// Whether the scene panel lists the table that holds `parameter`.
bool isListed(const Parameter& parameter);
/// Whether the scene panel has a control for `parameter`.
bool belongsToAnItem(const Parameter& parameter);
/// Whether its item is the solver's own, or may be added and removed while the run goes on. There may be hundreds.
bool comesAndGoes(const Parameter& parameter);
/// Whether its solver wants it seen first.
bool isFeatured(const Parameter& parameter, const Scene& scene);
/// Whether it is on the page of featured controls. Items that come and go are not.
bool isGathered(const Parameter& parameter, const Scene& scene);
/// A table named after the solver holds the settings of its method.
QString nameOfSection(const std::string& section, const Scene& scene);

}  // namespace fluxarium::gui
