#pragma once

#include <sys/types.h>

namespace fluxarium::gui {

/// An X server for this process alone, since windows on one display take the keyboard focus and the clipboard from each
/// other. DISPLAY is left as it was if there is no Xvfb, or if FLUXARIUM_KEEP_DISPLAY is set.
class OwnDisplay {
public:
  OwnDisplay();
  ~OwnDisplay();
  OwnDisplay(const OwnDisplay&) = delete;
  OwnDisplay& operator=(const OwnDisplay&) = delete;

private:
  pid_t server_ = -1;
};

}  // namespace fluxarium::gui
