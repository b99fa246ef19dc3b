#include "gui/dialogs.h"

#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QSpinBox>

#include <algorithm>
#include <limits>

#include "compute/io/atomic_file.h"
#include "compute/run/simulation.h"
#include "compute/scene/input_error.h"
#include "gui/form_dialog.h"
#include "gui/form_fields.h"
#include "gui/pictures/captures.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

namespace fs = std::filesystem;

std::vector<Format> exportFormats(const Model& model) {
  std::vector<Format> formats{{".bt", "OctoMap (.bt)"},
                              {".voxels", "Voxels with IDs, as a shape for other scenes (.voxels)"},
                              {".vtkhdf", "VTKHDF, for ParaView (.vtkhdf)"},
                              {".ply", "Points (.ply)"},
                              {".npy", "NumPy array (.npy)"},
                              {".csv", "Comma-separated values (.csv)"},
                              {".txt", "Text (.txt)"},
                              {".yaml", "ROS costmap (.yaml and .pgm)"}};
  constexpr int kMostPorts = 32;
  for (int ports = 1; ports <= kMostPorts; ++ports) {
    const QString extension = QStringLiteral(".s%1p").arg(ports);
    formats.push_back({extension, "Touchstone (" + extension + ")"});
  }
  // A model may also check that it could write there.
  const fs::path stem = toPath(QDir::tempPath()) / "fluxarium-export";
  std::erase_if(formats, [&](const Format& format) {
    try {
      model.requireExportFormat(fs::path{stem}.replace_extension(toPath(format.extension)));
      return false;
    } catch (const InputError&) {
      return true;
    }
  });
  return formats;
}

/// A costmap is a pair of files, whichever of them is named.
std::vector<fs::path> filesOfExport(const fs::path& path) {
  const std::string extension = lowerCaseExtension(path);
  if (extension == ".yaml" || extension == ".pgm") {
    return {path, fs::path{path}.replace_extension(extension == ".pgm" ? ".yaml" : ".pgm")};
  }
  return {path};
}

}  // namespace

void openExportDialog(QWidget* window, Session& session, const QString& folder) {
  const std::vector<Format> formats = exportFormats(*session.scene()->model);
  QStringList patterns;
  for (const Format& format : formats) {
    patterns << "*" + format.extension;
  }
  const QString name = stemFor(*session.scene()) + (formats.empty() ? "" : formats.front().extension);
  auto* dialog = new FormDialog{window, "Export"};
  auto* file = new PathRow{toPath(QDir{folder}.filePath(name)), "Exports (" + patterns.join(' ') + ")"};
  dialog->rows().addRow("File", file);
  dialog->rows().addRow("Format", makeFormatChoice(file, formats));
  dialog->addButton("export", "&Export", [=, &session] {
    session.scene()->model->requireExportFormat(file->path());
    requireWritable(file->path());
    const bool agreed =
        std::ranges::all_of(filesOfExport(file->path()), [file](const fs::path& each) { return file->mayWrite(each); });
    if (agreed) {
      session.exportTo(file->path());
    }
    return agreed;
  });
  dialog->open();
}

void openRunStepsDialog(QWidget* window, Session& session) {
  auto* dialog = new FormDialog{window, "Run Steps"};
  QSpinBox* steps = makeSpinBox("steps", 1, std::numeric_limits<int>::max(), QSettings{}.value("steps", 100).toInt());
  dialog->rows().addRow("Steps to run before pausing", steps);
  dialog->addButton("run", "&Run", [=, &session] {
    QSettings{}.setValue("steps", steps->value());
    session.runSteps(steps->value());
    return true;
  });
  steps->setFocus();
  steps->selectAll();
  dialog->open();
}

}  // namespace fluxarium::gui
