#pragma once

#include <QLineEdit>
#include <QWidget>

#include <optional>

#include "gui/controls/number_spec.h"

class QSlider;
class QToolButton;

namespace fluxarium::gui {

/// Makes the wheel scroll past `control` unless it has the focus, and makes Enter press it if it is a button, since
/// Space belongs to Run and Pause.
void tameControl(QWidget* control);

/// A flat button with an icon and a text, which a click does not give the focus.
QToolButton* makeTextButton(const QString& name);

/// A line of text that stands for a value held elsewhere. Enter or leaving submits it; Escape takes it back.
class TypedField : public QLineEdit {
  Q_OBJECT

public:
  TypedField();
  /// Leaves alone what a person is still typing.
  void showValue(const QString& text);

signals:
  void submitted(const QString& text);

protected:
  void keyPressEvent(QKeyEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

private:
  void revert();

  QString value_;
  bool untouched_ = true;  ///< The first click selects everything, ready to be typed over.
};

/// A slider and a typed field for one number. It only proposes values; its owner answers with setValue.
class NumberControl : public QWidget {
  Q_OBJECT

public:
  NumberControl();

  /// Under a drag, this takes effect on release.
  void setValue(double value, const NumberSpec& spec);
  /// Proposes a dragged value only when the slider is let go.
  void setProposesOnRelease(bool onRelease) { onRelease_ = onRelease; }
  /// Gives the slider a last stretch that stands for infinity, shown as `text`.
  void setUnlimitedText(const QString& text) { unlimitedText_ = text; }
  /// While `text` is not empty, something else decides the number: it stands in the field, and the slider is grey.
  void setStandIn(const QString& text);
  void setLabel(const QString& label);
  bool isDragging() const;

signals:
  void proposed(double value);
  void unreadable(const QString& cause);
  void released();

private:
  double valueAt(int position) const;
  QString textOf(double value) const;
  void slide(int position);
  void release();
  void submit(const QString& text);
  void refresh();

  QSlider* slider_;
  TypedField* field_;
  double value_ = 0;
  std::optional<double> beforeDrag_;
  NumberSpec spec_;
  NumberSpec sliderSpec_;           ///< spec_, as it was when a drag began.
  std::optional<double> heldBack_;  ///< To be proposed on release.
  bool onRelease_ = false;
  QString unlimitedText_;
  QString standIn_;
};

}  // namespace fluxarium::gui
