#pragma once

#include <QWidget>

#include "compute/scene/file_stamp.h"
#include "compute/sweep/sweep_table.h"

class QComboBox;
class QLabel;

namespace fluxarium::gui {

class ChartRow;

/// A sweep's table as a plot, in a window of its own. It follows a sweep that is still running.
class SweepWindow : public QWidget {
public:
  /// `table` is what `file` holds.
  SweepWindow(const std::filesystem::path& file, sweep::SweepTable table, QWidget* parent);

private:
  void offerColumns();
  void plot();
  void follow();
  void openExport();

  FileStamp file_;
  sweep::SweepTable table_;
  QComboBox* result_;
  QComboBox* key_;
  ChartRow* charts_;
  QLabel* waiting_;
};

/// Shows only that window, until it is closed, and returns the exit status. Throws InputError for a faulty table.
int runSweepWindow(const std::filesystem::path& file);

}  // namespace fluxarium::gui
