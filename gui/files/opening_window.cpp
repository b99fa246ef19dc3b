#include "gui/files/opening_window.h"

#include <QDialog>
#include <QFileInfo>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QVBoxLayout>

#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {

bool showOpeningWindow(const QString& name, const std::function<std::optional<Progress>()>& progress) {
  constexpr std::chrono::milliseconds kPollInterval{20};
  applyTheme(chosenTheme());
  const QString file = QFileInfo{name}.fileName();
  QDialog dialog;
  dialog.setAttribute(Qt::WA_QuitOnClose, false);
  dialog.setModal(true);
  dialog.setWindowTitle("Opening " + (file.isEmpty() ? name : file) + " – Fluxarium");
  dialog.setWindowIcon(icon("app"));
  dialog.setMinimumWidth(dialog.fontMetrics().averageCharWidth() * 68);
  auto* heading = new QLabel{"Opening " + name + "…"};
  heading->setTextFormat(Qt::PlainText);
  heading->setWordWrap(true);
  QLabel* stage = makeQuietLabel(" ");
  stage->setTextFormat(Qt::PlainText);
  stage->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* bar = new QProgressBar;
  bar->setAccessibleName("Progress");
  bar->setTextVisible(false);
  bar->setFixedHeight(6);
  auto* cancel = new QPushButton{"Cancel"};
  QObject::connect(cancel, &QPushButton::clicked, &dialog, &QDialog::reject);
  auto* column = new QVBoxLayout{&dialog};
  column->setContentsMargins(20, 20, 20, 20);
  column->setSpacing(10);
  column->addWidget(heading);
  column->addWidget(bar);
  column->addWidget(stage);
  column->addWidget(cancel, 0, Qt::AlignRight);

  QTimer timer;
  QObject::connect(&timer, &QTimer::timeout, &dialog, [&] {
    const std::optional<Progress> now = progress();
    if (!now) {
      dialog.accept();
      return;
    }
    stage->setText(toQt(now->stage));
    bar->setMaximum(now->done ? 100 : 0);
    bar->setValue(qRound(100 * now->done.value_or(0)));
  });
  timer.start(kPollInterval);
  dialog.show();
  dialog.activateWindow();
  return dialog.exec() == QDialog::Accepted;
}

}  // namespace fluxarium::gui
