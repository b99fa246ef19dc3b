#pragma once

#include <QStringList>

namespace fluxarium::gui {

struct Trial;

/// The lines that say where a drag has got to. `isNew` leaves out the settings that come with a new item.
QStringList readOutOf(const Trial& trial, bool inSpace, bool isNew);

}  // namespace fluxarium::gui
