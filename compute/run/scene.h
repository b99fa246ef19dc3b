#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/run/view_settings.h"
#include "compute/scene/document.h"
#include "compute/scene/file_stamp.h"
#include "compute/scene/parameter.h"

namespace fluxarium {

class Model;
struct PictureSettings;
struct Solver;

/// A key and its new value; no value restores the default. In a repeated section, a key of a new name adds that item,
/// last; an item's own path with no value, "well.INFILL", removes it; "well.INFILL.name" renames it; and the section's
/// own name with a list of names puts those items in that order. What refers to an item is renamed or removed with it.
struct Edit {
  std::string key;
  std::optional<Value> value;
};

/// How finely a scene is resolved, and which length decides it.
struct Detail {
  std::string key;         ///< "domain.cell": a length that halves when the detail doubles.
  std::string resolution;  ///< "480 × 480 cells"
  double gpuFactor = 2;    ///< How many times finer the window starts a built-in scene on a GPU.
  std::string product;     ///< What it builds from frames of input, if it has no set size: "map".
};

/// A document that a solver has read and found right. Immutable, so threads share it freely.
///
/// Every scene has the parameters run.speed, view.colormap, view.range, view.limit, view.decibels and view.outlines. A
/// solver that offers a choice of fields adds view.field.
struct Scene {
  /// Throws InputError.
  static std::shared_ptr<const Scene> read(const Solver& solver, Document document);

  /// This scene with `edits` made, and the keys that they reset cleared. Throws InputError.
  std::shared_ptr<const Scene> with(const std::vector<Edit>& edits) const;
  /// Null if the scene has no such parameter.
  const Parameter* find(std::string_view key) const;
  /// The scene as a file, with its edits, its comments and its layout. Its paths suit `folder`, if one is given.
  std::string text(const std::filesystem::path& folder = {}) const;

  const Solver* solver = nullptr;
  Document document;
  std::string title;
  std::string description;
  std::optional<double> until;  ///< s
  double speed = 0;             ///< Simulated seconds a second of playback.
  ViewSettings view;
  std::shared_ptr<const PictureSettings> picture;  ///< How its screenshots and recordings are made.
  Detail detail;
  std::vector<Parameter> parameters;
  std::vector<std::string> warnings;
  std::shared_ptr<const Model> model;
  std::vector<FileStamp> files;  ///< Those that it depends on, as they were when it was read.
  /// Values that an edit of the key above them displaced, such as the permittivity of what has become metal. They come
  /// back with the first edit of that key that lets them.
  std::vector<Edit> displaced;
};

using ScenePtr = std::shared_ptr<const Scene>;

/// The parameters of `after` that `before` lacks or has with another value, or that were overridden or released.
std::vector<const Parameter*> changedParameters(const Scene& before, const Scene& after);

/// Whether a run of `before` cannot simply go on as `after`.
bool needsRestart(const Scene& before, const Scene& after);

}  // namespace fluxarium
