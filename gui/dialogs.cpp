#include "gui/dialogs.h"

#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QSpinBox>

#include <algorithm>
#include <array>
#include <limits>

#include "compute/io/atomic_file.h"
#include "compute/run/simulation.h"
#include "compute/scene/input_error.h"
#include "compute/scene/units.h"
#include "gui/captures.h"
#include "gui/form_dialog.h"
#include "gui/number_spec.h"
#include "gui/series_table.h"
#include "gui/session.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "render/image_file.h"
#include "render/video_writer.h"

namespace fluxarium::gui {
namespace {

namespace fs = std::filesystem;

constexpr std::array kSizes{QSize{1280, 720}, QSize{1920, 1080}, QSize{2560, 1440}, QSize{3840, 2160},
                            QSize{1080, 1080}};

struct Format {
  QString extension;
  QString name;
};

std::vector<Format> videoFormats() {
  const QString lack = hasFfmpeg() ? "" : " (needs ffmpeg)";
  return {{".mp4", "MP4" + lack}, {".webm", "WebM" + lack}, {".gif", "GIF" + lack}, {".png", "Numbered PNG pictures"}};
}

std::vector<Format> exportFormats(const Model& model) {
  std::vector<Format> formats{{".bt", "OctoMap (.bt)"},
                              {".vtkhdf", "VTKHDF, for ParaView (.vtkhdf)"},
                              {".ply", "Points (.ply)"},
                              {".npy", "NumPy array (.npy)"},
                              {".csv", "Comma-separated values (.csv)"},
                              {".txt", "Text (.txt)"},
                              {".yaml", "ROS costmap (.yaml and .pgm)"}};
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

QSpinBox* makeSpinBox(const QString& name, int least, int most, int value) {
  auto* box = new QSpinBox;
  box->setObjectName(name);
  box->setButtonSymbols(QSpinBox::NoButtons);
  box->setCorrectionMode(QSpinBox::CorrectToNearestValue);
  box->setRange(least, most);
  box->setValue(value);
  return box;
}

/// The view's size, a common one, or any other.
class SizeRow : public QWidget {
public:
  SizeRow(QSize view, std::optional<QSize> initial)
      : width_{makeSide("width", view.width())}, height_{makeSide("height", view.height())} {
    preset_->setObjectName("preset");
    preset_->addItem("As the view", view);
    for (const QSize size : kSizes) {
      preset_->addItem(QStringLiteral("%1 × %2").arg(size.width()).arg(size.height()), size);
    }
    preset_->setPlaceholderText("Other");
    auto* row = new QHBoxLayout{this};
    row->setContentsMargins({});
    row->addWidget(preset_, 1);
    row->addWidget(width_);
    row->addWidget(makeQuietLabel("×"));
    row->addWidget(height_);
    row->addWidget(makeQuietLabel("pixels"));
    for (QSpinBox* side : {width_, height_}) {
      connect(side, &QSpinBox::valueChanged, this, [this] { preset_->setCurrentIndex(preset_->findData(typed())); });
    }
    connect(preset_, &QComboBox::activated, this, [this] { setSides(preset_->currentData().toSize()); });
    setSides(initial.value_or(view));
  }

  /// Empty for the view's own size.
  std::optional<QSize> chosen() const { return preset_->currentIndex() == 0 ? std::nullopt : std::optional{typed()}; }

private:
  static QSpinBox* makeSide(const QString& name, int value) {
    return makeSpinBox(name, render::Canvas::kSmallestSide, render::Canvas::kLargestSide, value);
  }
  QSize typed() const { return {width_->value(), height_->value()}; }
  void setSides(QSize size) {
    width_->setValue(size.width());
    height_->setValue(size.height());
  }

  QComboBox* preset_ = new QComboBox;
  QSpinBox* width_;
  QSpinBox* height_;
};

/// A choice of format that is kept the same as the extension in `file`.
QComboBox* makeFormatChoice(PathRow* file, const std::vector<Format>& formats) {
  auto* format = new QComboBox;
  format->setObjectName("format");
  for (const Format& each : formats) {
    format->addItem(each.name, each.extension);
  }
  const auto follow = [=] { format->setCurrentIndex(format->findData(toQt(lowerCaseExtension(file->path())))); };
  QObject::connect(file->field(), &QLineEdit::textChanged, format, follow);
  QObject::connect(format, &QComboBox::activated, file, [=] {
    file->field()->setText(fromPath(file->path().replace_extension(toPath(format->currentData().toString()))));
  });
  follow();
  return format;
}

/// Empty for an empty `text`. A bare number is in the unit that `usual` is shown in.
std::optional<double> readInterval(const QString& text, double usual, const std::string& shownUnit) {
  if (text.trimmed().isEmpty()) {
    return std::nullopt;
  }
  try {
    const NumberSpec spec{.unit = "s", .travel = {usual / 1e3, usual * 1e3}, .shownUnit = shownUnit};
    const double interval = spec.read(text.toStdString(), usual);
    if (interval <= 0) {
      throw InputError{"it must be more than zero"};
    }
    return interval;
  } catch (const InputError& error) {
    throw InputError{std::string{"Simulated time a frame: "} + error.what()};
  }
}

}  // namespace

void openScreenshotDialog(QWidget* window, Captures& captures) {
  auto* dialog = new FormDialog{window, "Screenshot"};
  auto* file = new PathRow{captures.freshPicturePath(), "Pictures (*.png *.jpg *.jpeg)"};
  auto* size = new SizeRow{captures.viewSize(), std::nullopt};
  dialog->rows().addRow("File", file);
  dialog->rows().addRow("Size", size);
  dialog->addButton("save", "&Save", [=, &captures] {
    render::validateImagePath(file->path());
    const bool agreed = file->mayWrite(file->path());
    if (agreed) {
      captures.screenshot(file->path(), size->chosen());
    }
    return agreed;
  });
  dialog->addButton("copy", "Copy to Clip&board", [=, &captures] {
    captures.screenshot({}, size->chosen());
    return true;
  });
  dialog->open();
}

void openRecordingDialog(QWidget* window, Captures& captures) {
  const RecordingPlan last = captures.rememberedPlan();
  auto* dialog = new FormDialog{window, "Record"};
  auto* file = new PathRow{last.path, "Videos and numbered pictures (*.mp4 *.webm *.gif *.png)"};
  auto* size = new SizeRow{captures.viewSize(), last.size};
  QSpinBox* fps = makeSpinBox("fps", 1, 240, last.fps);
  auto* interval =
      new QLineEdit{last.interval ? toQt(formatQuantityIn(*last.interval, "s", captures.timeUnit(), 9)) : QString{}};
  interval->setObjectName("interval");
  const auto showDefault = [=, &captures] {
    interval->setPlaceholderText(
        toQt(formatQuantityIn(captures.defaultInterval(fps->value()), "s", captures.timeUnit())) +
        ", to match the playback speed");
  };
  QObject::connect(fps, &QSpinBox::valueChanged, interval, showDefault);
  showDefault();
  dialog->rows().addRow("File", file);
  dialog->rows().addRow("Format", makeFormatChoice(file, videoFormats()));
  dialog->rows().addRow("Size", size);
  dialog->rows().addRow("Frames a second", fps);
  dialog->rows().addRow("Simulated time a frame", interval);
  dialog->addButton("record", "&Record", [=, &captures] {
    const RecordingPlan plan{
        .path = file->path(),
        .size = size->chosen(),
        .fps = fps->value(),
        .interval = readInterval(interval->text(), captures.defaultInterval(fps->value()), captures.timeUnit())};
    render::validateVideo({.path = plan.path, .fps = static_cast<double>(plan.fps)});
    const bool agreed = file->mayWrite(render::firstFileOf(plan.path));
    if (agreed) {
      captures.remember(plan);
      captures.record(plan);
    }
    return agreed;
  });
  dialog->open();
}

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

void openCurvesDialog(QWidget* window, Session& session, const SeriesTable& curves, const QString& folder) {
  auto* dialog = new FormDialog{window, "Export Curves"};
  auto* file = new PathRow{toPath(QDir{folder}.filePath(stemFor(*session.scene()) + "-curves.csv")),
                           "Comma-separated values (*.csv)"};
  dialog->rows().addRow("File", file);
  dialog->addButton("export", "&Export", [=, &session, &curves] {
    if (lowerCaseExtension(file->path()) != ".csv") {
      throw InputError{"Curves are written as comma-separated values: choose a name that ends in .csv."};
    }
    requireWritable(file->path());
    const bool agreed = file->mayWrite(file->path());
    if (agreed) {
      curves.write(file->path(), *session.scene()->solver);
      emit session.exported("Exported the curves to " + fromPath(file->path()));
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
