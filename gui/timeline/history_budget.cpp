#include "gui/timeline/history_budget.h"

#include <unistd.h>
#include <QSettings>
#include <QSpinBox>

#include <algorithm>

#include "compute/scene/units.h"
#include "gui/form_dialog.h"
#include "gui/form_fields.h"
#include "gui/session.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr const char* kSetting = "timelineMegabytes";
constexpr std::size_t kMegabyte = 1'000'000;
constexpr std::size_t kMostByDefault = 4000 * kMegabyte;

std::size_t installedBytes() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

std::size_t historyBudget() {
  bool isChosen = false;
  const std::size_t megabytes = QSettings{}.value(kSetting).toUInt(&isChosen);
  return isChosen ? std::min(megabytes * kMegabyte, installedBytes())
                  : std::min({installedBytes() / 8, freeHostBytes() / 3, kMostByDefault});
}

void openHistoryBudgetDialog(QWidget* window, Session& session) {
  auto* dialog = new FormDialog{window, "Timeline Memory"};
  QSpinBox* megabytes = makeSpinBox("megabytes", 0, static_cast<int>(installedBytes() / kMegabyte),
                                    static_cast<int>(historyBudget() / kMegabyte));
  megabytes->setSuffix(" MB");
  megabytes->setSingleStep(100);
  megabytes->setToolTip("The most memory that the timeline's snapshots may take");
  const auto used = static_cast<double>(session.runner().landmarks().snapshotBytes);
  dialog->rows().addRow("Memory for snapshots", megabytes);
  dialog->rows().addRow(makeQuietLabel("Every moment can be reached with any amount; more makes it quicker.\n" +
                                       toQt(formatBytes(used)) + " is in use."));
  dialog->addButton("apply", "&Apply", [=, &session] {
    QSettings{}.setValue(kSetting, megabytes->value());
    session.runner().setHistoryBudget(historyBudget());
    return true;
  });
  megabytes->setFocus();
  megabytes->selectAll();
  dialog->open();
}

}  // namespace fluxarium::gui
