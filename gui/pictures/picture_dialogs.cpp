#include "gui/pictures/picture_dialogs.h"

#include <QComboBox>
#include <QSpinBox>
#include <QTimer>

#include <array>

#include "compute/run/picture_scene.h"
#include "compute/scene/input_error.h"
#include "compute/scene/units.h"
#include "gui/controls/number_spec.h"
#include "gui/form_dialog.h"
#include "gui/form_fields.h"
#include "gui/main_window.h"
#include "gui/pictures/captures.h"
#include "gui/pictures/picture_options.h"
#include "gui/pictures/picture_preview.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "render/image_file.h"
#include "render/video_writer.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kPreviewLull{120};
constexpr std::array kSizes{QSize{1280, 720}, QSize{1920, 1080}, QSize{2560, 1440}, QSize{3840, 2160},
                            QSize{1080, 1080}};

std::vector<Format> videoFormats() {
  const QString lack = hasFfmpeg() ? "" : " (needs ffmpeg)";
  return {{".mp4", "MP4" + lack}, {".webm", "WebM" + lack}, {".gif", "GIF" + lack}, {".png", "Numbered PNG pictures"}};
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
  void whenChanged(QTimer* timer) const {
    for (QSpinBox* side : {width_, height_}) {
      connect(side, &QSpinBox::valueChanged, timer, qOverload<>(&QTimer::start));
    }
  }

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

/// With the background that a file of this name will get.
PictureSettings asWritten(PictureSettings picture, const std::filesystem::path& path) {
  using Background = PictureSettings::Background;
  if (!namesPng(path) && picture.background == Background::Transparent) {
    picture.background = Background::White;
  } else if (!namesPng(path) && picture.background == Background::TransparentDark) {
    picture.background = Background::Dark;
  }
  return picture;
}

/// Adds the scene's picture settings, under a preview of them.
PictureOptions* addOptions(FormDialog& dialog, MainWindow& window, Viewpoints& viewpoints, const PathRow* file,
                           const SizeRow* size, bool forRecording) {
  auto* options = new PictureOptions{window.session(), viewpoints, dialog.rows(), forRecording};
  auto* preview = new PicturePreview{window.captures()};
  dialog.rows().insertRow(0, preview);
  auto* lull = new QTimer{preview};
  lull->setSingleShot(true);
  lull->setInterval(kPreviewLull);
  const auto refresh = [=] { preview->refresh(asWritten(options->chosen(), file->path()), size->chosen()); };
  QObject::connect(lull, &QTimer::timeout, preview, refresh);
  QObject::connect(file->field(), &QLineEdit::textChanged, lull, [=, wasPng = namesPng(file->path())]() mutable {
    if (const bool isPng = namesPng(file->path()); std::exchange(wasPng, isPng) != isPng) {
      lull->start();
    }
  });
  QObject::connect(options, &PictureOptions::changed, lull, qOverload<>(&QTimer::start));
  size->whenChanged(lull);
  refresh();
  return options;
}

void addApplyButton(FormDialog& dialog, PictureOptions* options) {
  dialog.addButton("keep", "&Keep Settings", [options] {
    options->apply();
    return true;
  });
}

}  // namespace

void openScreenshotDialog(MainWindow& window, Viewpoints& viewpoints) {
  Captures& captures = window.captures();
  auto* dialog = new FormDialog{&window, "Screenshot"};
  auto* file = new PathRow{captures.freshPicturePath(), "Pictures (*.png *.jpg *.jpeg)"};
  auto* size = new SizeRow{captures.viewSize(), std::nullopt};
  dialog->rows().addRow("File", file);
  dialog->rows().addRow("Size", size);
  PictureOptions* options = addOptions(*dialog, window, viewpoints, file, size, false);
  dialog->addButton("save", "&Save", [=, &captures] {
    render::validateImagePath(file->path());
    const bool agreed = file->mayWrite(file->path());
    if (agreed) {
      options->apply();
      captures.screenshot(file->path(), size->chosen());
    }
    return agreed;
  });
  dialog->addButton("copy", "Copy to Clip&board", [=, &captures] {
    options->apply();
    captures.screenshot({}, size->chosen());
    return true;
  });
  addApplyButton(*dialog, options);
  dialog->open();
}

void openRecordingDialog(MainWindow& window, Viewpoints& viewpoints) {
  Captures& captures = window.captures();
  const RecordingPlan last = captures.rememberedPlan();
  auto* dialog = new FormDialog{&window, "Record"};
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
  PictureOptions* options = addOptions(*dialog, window, viewpoints, file, size, true);
  dialog->addButton("record", "&Record", [=, &captures] {
    const RecordingPlan plan{
        .path = file->path(),
        .size = size->chosen(),
        .fps = fps->value(),
        .interval = readInterval(interval->text(), captures.defaultInterval(fps->value()), captures.timeUnit())};
    render::validateVideo({.path = plan.path, .fps = static_cast<double>(plan.fps)});
    const bool agreed = file->mayWrite(render::firstFileOf(plan.path));
    if (agreed) {
      options->apply();
      captures.remember(plan);
      captures.record(plan);
    }
    return agreed;
  });
  dialog->open();
}

}  // namespace fluxarium::gui
