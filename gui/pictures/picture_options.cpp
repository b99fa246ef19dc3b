#include "gui/pictures/picture_options.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QStandardItemModel>

#include <array>

#include "gui/pictures/viewpoints.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr std::array kMarks{
    std::pair{"picture.title", &PictureSettings::title}, std::pair{"picture.legend", &PictureSettings::legend},
    std::pair{"picture.axes", &PictureSettings::axes}, std::pair{"picture.time_stamp", &PictureSettings::timeStamp},
    std::pair{"picture.scale_bar", &PictureSettings::scaleBar}};

QComboBox* makeChoice(const QStringList& choices, int current) {
  auto* box = new QComboBox;
  box->addItems(choices);
  box->setCurrentIndex(current);
  return box;
}

/// The first takes the spare room.
QHBoxLayout* sideBySide(QWidget* first, const QString& label, QWidget* second) {
  auto* row = new QHBoxLayout;
  row->addWidget(first, 1);
  row->addSpacing(8);
  row->addWidget(new QLabel{label});
  row->addWidget(second);
  return row;
}

void withhold(QComboBox* box, PictureSettings::Motion motion, const QString& reason) {
  QStandardItem* item = qobject_cast<QStandardItemModel*>(box->model())->item(static_cast<int>(motion));
  item->setEnabled(false);
  item->setText(item->text() + " (" + reason + ")");
}

}  // namespace

PictureOptions::PictureOptions(Session& session, Viewpoints& viewpoints, QFormLayout& rows, bool forRecording)
    : QObject{&rows}, session_{&session}, initial_{*session.scene()->picture}, chosen_{initial_} {
  addBackground(rows);
  addMarks(rows);
  if (!chosen_.viewpoints.empty()) {
    addViewpoint(rows, viewpoints);
  }
  if (forRecording) {
    addMotion(rows);
  }
}

void PictureOptions::apply() {
  if (const std::vector<Edit> edits = editsBetween(initial_, chosen_); !edits.empty()) {
    session_->edit(edits);
  }
}

void PictureOptions::describe(QWidget* control, const std::string& key) const {
  const Declaration& declaration = *session_->scene()->find(key)->declaration;
  control->setObjectName(toQt(key));
  control->setAccessibleName(toQt(declaration.label));
  control->setToolTip(toQt(declaration.help) + "\n" + toQt(key));
}

void PictureOptions::addBackground(QFormLayout& rows) {
  QComboBox* background =
      makeChoice({"As the theme", "Dark", "White", "Transparent, for a light page", "Transparent, for a dark page"},
                 static_cast<int>(chosen_.background));
  QComboBox* samples = makeChoice({"None", "2 × 2", "3 × 3", "4 × 4"}, chosen_.supersample - 1);
  describe(background, "picture.background");
  describe(samples, "picture.supersample");
  connect(background, &QComboBox::currentIndexChanged, this, [this](int index) {
    chosen_.background = static_cast<PictureSettings::Background>(index);
    emit changed();
  });
  connect(samples, &QComboBox::currentIndexChanged, this, [this](int index) { chosen_.supersample = index + 1; });
  rows.addRow("Background", sideBySide(background, "Supersampling", samples));
}

void PictureOptions::addMarks(QFormLayout& rows) {
  auto* row = new QHBoxLayout;
  for (const auto& [key, member] : kMarks) {
    auto* box = new QCheckBox;
    describe(box, key);
    box->setText(box->accessibleName());
    box->setChecked(chosen_.*member);
    connect(box, &QCheckBox::toggled, this, [this, flag = member](bool wanted) {
      chosen_.*flag = wanted;
      emit changed();
    });
    row->addWidget(box);
  }
  rows.addRow("Show", row);
}

void PictureOptions::addViewpoint(QFormLayout& rows, Viewpoints& viewpoints) {
  auto* box = new QComboBox;
  box->setObjectName("viewpointChoice");
  box->setAccessibleName("Viewpoint");
  box->setToolTip("Takes the view to a saved viewpoint.");
  box->setPlaceholderText("As the view");
  for (const Viewpoint& viewpoint : chosen_.viewpoints) {
    box->addItem(toQt(viewpoint.name));
  }
  connect(box, &QComboBox::activated, this, [this, &viewpoints](int index) {
    viewpoints.goTo(chosen_.viewpoints.at(index));
    emit changed();
  });
  rows.addRow("Viewpoint", box);
}

void PictureOptions::addMotion(QFormLayout& rows) {
  using Motion = PictureSettings::Motion;
  QComboBox* motion = makeChoice({"As the view", "Orbit", "Key frames"}, static_cast<int>(chosen_.motion));
  if (!chosen_.inSpace) {
    withhold(motion, Motion::Orbit, "3-D only");
  }
  if (chosen_.keyFrames().size() < 2) {
    withhold(motion, Motion::Keyframes, "give two viewpoints a time");
  }
  auto* period = new QDoubleSpinBox;
  const Range range = session_->scene()->find("picture.period")->declaration->range;
  period->setButtonSymbols(QDoubleSpinBox::NoButtons);
  period->setDecimals(1);
  period->setRange(range.min, range.max);
  period->setSuffix(" s");
  period->setValue(chosen_.period);
  period->setEnabled(chosen_.motion == Motion::Orbit);
  describe(motion, "picture.camera");
  describe(period, "picture.period");
  connect(motion, &QComboBox::currentIndexChanged, this, [this, period](int index) {
    chosen_.motion = static_cast<Motion>(index);
    period->setEnabled(chosen_.motion == Motion::Orbit);
  });
  connect(period, &QDoubleSpinBox::valueChanged, this, [this](double seconds) { chosen_.period = seconds; });
  rows.addRow("Camera", sideBySide(motion, "A turn lasts", period));
}

}  // namespace fluxarium::gui
