#pragma once

#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

#include <functional>

#include "gui/text.h"

namespace fluxarium::gui {

/// Labelled rows over buttons. An action that throws leaves the dialog open, with the cause under the rows.
class FormDialog : public QDialog {
public:
  FormDialog(QWidget* window, const QString& title) : QDialog{window} {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    problem_->setObjectName("problem");
    problem_->setForegroundRole(QPalette::BrightText);
    problem_->setTextFormat(Qt::PlainText);
    problem_->setWordWrap(true);
    problem_->hide();
    rows_->setSpacing(10);
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins(16, 16, 16, 16);
    layout->setSpacing(14);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addLayout(rows_);
    layout->addWidget(problem_);
    layout->addWidget(buttons_);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
  }

  QFormLayout& rows() { return *rows_; }

  /// The first is the default. `action` returns whether the dialog has done its work.
  void addButton(const QString& name, const QString& text, const std::function<bool()>& action) {
    const bool first = buttons_->buttons().size() == 1;
    QPushButton* button =
        buttons_->addButton(text, first ? QDialogButtonBox::AcceptRole : QDialogButtonBox::ActionRole);
    button->setObjectName(name);
    button->setDefault(first);
    connect(button, &QPushButton::clicked, this, [this, action] {
      try {
        if (action()) {
          accept();
        }
      } catch (const std::exception& error) {
        problem_->setText(toQt(error.what()));
        problem_->show();
      }
    });
  }

private:
  QFormLayout* rows_ = new QFormLayout;
  QLabel* problem_ = new QLabel;
  QDialogButtonBox* buttons_ = new QDialogButtonBox{QDialogButtonBox::Cancel};
};

/// The name of a file to write, typed or browsed for.
class PathRow : public QWidget {
public:
  PathRow(const std::filesystem::path& initial, const QString& filter) {
    field_->setObjectName("path");
    field_->setText(fromPath(initial));
    field_->setMinimumWidth(fontMetrics().averageCharWidth() * 56);
    auto* browse = new QPushButton{"Browse…"};
    browse->setAutoDefault(false);
    browse->setToolTip("Choose the folder and the name");
    field_->setToolTip("The file to write");
    field_->setAccessibleName("File");
    auto* row = new QHBoxLayout{this};
    row->setContentsMargins({});
    row->addWidget(field_, 1);
    row->addWidget(browse);
    connect(browse, &QPushButton::clicked, this, [this, filter] {
      const QString name = QFileDialog::getSaveFileName(this, "Save As", field_->text(), filter, nullptr,
                                                        QFileDialog::DontConfirmOverwrite);
      if (!name.isEmpty()) {
        const std::filesystem::path chosen = toPath(name);
        field_->setText(chosen.has_extension() ? name : name + fromPath(path().extension()));
      }
    });
  }

  QLineEdit* field() const { return field_; }

  std::filesystem::path path() const {
    const QString text = field_->text().trimmed();
    return toPath(text.startsWith("~/") ? QDir::homePath() + text.mid(1) : text);
  }

  /// Asks, if there is a file to replace.
  bool mayWrite(const std::filesystem::path& target) {
    const QString name = fromPath(target);
    return !QFile::exists(name) ||
           QMessageBox::question(this, "Replace File", name + " exists. Replace it?",
                                 QMessageBox::Yes | QMessageBox::No, QMessageBox::No) == QMessageBox::Yes;
  }

private:
  QLineEdit* field_ = new QLineEdit;
};

}  // namespace fluxarium::gui
