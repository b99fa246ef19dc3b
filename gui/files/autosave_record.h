#pragma once

#include <QDateTime>
#include <QLockFile>

#include <filesystem>
#include <memory>
#include <vector>

#include "gui/files/input.h"

// An autosave on the disk. Each window has a folder of its own, which it keeps locked, with a record of where the scene
// came from, the scene, and the run if there is one. An autosave is known by the path of its record.
namespace fluxarium::gui {

struct AutosaveEntry {
  std::filesystem::path record;
  QString title;
  QDateTime written;
  bool hasEdits = false;
  bool hasRun = false;
};

/// The label of an autosaved run that holds the text of the scene's latest version at the time.
inline constexpr const char* kSceneLabel = "autosaved scene";

/// By its name alone.
bool isAutosave(const std::filesystem::path& path);
/// In a folder that is yet to be made.
std::filesystem::path freshAutosave();
std::filesystem::path runFileOf(const std::filesystem::path& record);

/// Makes the folder if need be. Null if that fails, or if a window that is still open has it.
std::unique_ptr<QLockFile> lockAutosave(const std::filesystem::path& record);
/// Those that no window has open, newest first.
std::vector<AutosaveEntry> findAutosaves();
void removeAutosave(const std::filesystem::path& record);
/// Removes all but the latest few of those that hold no unsaved edits.
void pruneAutosaves();

std::string autosavedText(const Scene& scene, const std::filesystem::path& record);
/// Throws if it cannot be written.
void writeAutosave(const std::filesystem::path& record, const Scene& scene, const Source& source);
/// The run, with any later live edits to be made; or the scene alone, if the run is missing, damaged or of a scene
/// that has since been restarted. Throws InputError.
Input readAutosave(const std::filesystem::path& record);

}  // namespace fluxarium::gui
