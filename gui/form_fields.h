#pragma once

#include <QString>

#include <vector>

class QComboBox;
class QSpinBox;

namespace fluxarium::gui {

class PathRow;

struct Format {
  QString extension;
  QString name;
};

QSpinBox* makeSpinBox(const QString& name, int least, int most, int value);
/// A choice of format that is kept the same as the extension in `file`.
QComboBox* makeFormatChoice(PathRow* file, const std::vector<Format>& formats);

}  // namespace fluxarium::gui
