#include "gui/form_fields.h"

#include <QComboBox>
#include <QSpinBox>

#include "compute/io/atomic_file.h"
#include "gui/form_dialog.h"
#include "gui/text.h"

namespace fluxarium::gui {

QSpinBox* makeSpinBox(const QString& name, int least, int most, int value) {
  auto* box = new QSpinBox;
  box->setObjectName(name);
  box->setButtonSymbols(QSpinBox::NoButtons);
  box->setCorrectionMode(QSpinBox::CorrectToNearestValue);
  box->setRange(least, most);
  box->setValue(value);
  return box;
}

QComboBox* makeFormatChoice(PathRow* file, const std::vector<Format>& formats) {
  auto* format = new QComboBox;
  format->setObjectName("format");
  format->setToolTip("Follows the ending of the file's name, and changes it");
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

}  // namespace fluxarium::gui
