#pragma once

#include <filesystem>

namespace fluxarium::gui {

class MainWindow;

/// Reads a table off the GUI thread, and then asks which of its columns go over which curve. `chart` is the one whose
/// curves are the likeliest. If the file is faulty, a notice says why.
void openMeasurements(MainWindow& window, const std::filesystem::path& file, std::size_t chart = 0);

}  // namespace fluxarium::gui
