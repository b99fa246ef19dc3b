#pragma once

#include <QString>

#include "gui/files/loading.h"

namespace fluxarium::gui {

/// Shows the progress of the first input, called `name`, until `progress` has none to give. Returns false if the user
/// cancelled.
bool showOpeningWindow(const QString& name, const std::function<std::optional<Progress>()>& progress);

}  // namespace fluxarium::gui
