#include "gui/flat_style.h"

#include <QPainter>
#include <QStyleOption>
#include <QTime>
#include <QTimer>
#include <QToolButton>

#include <algorithm>
#include <cmath>

#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr int kComboIndent = 3;

bool has(const QStyleOption& option, QStyle::StateFlag flag) {
  return option.state.testFlag(flag);
}

bool isHovered(const QStyleOption& option) {
  return has(option, QStyle::State_MouseOver) && has(option, QStyle::State_Enabled);
}

QColor borderOf(const QStyleOption& option) {
  if (has(option, QStyle::State_HasFocus)) {
    return option.palette.highlight().color();
  }
  return option.palette.color(isHovered(option) ? QPalette::PlaceholderText : QPalette::Mid);
}

/// What lies behind a tool button or a row of a list: nothing, until it is chosen or pointed at.
void drawWash(QPainter& painter, const QStyleOption& option, bool chosen) {
  if (chosen) {
    drawPanel(painter, option.rect, withAlpha(option.palette.highlight().color(), 0.22F));
  } else if (isHovered(option) || has(option, QStyle::State_Sunken)) {
    const float alpha = has(option, QStyle::State_Sunken) ? 0.16F : 0.08F;
    drawPanel(painter, option.rect, withAlpha(option.palette.text().color(), alpha));
  }
}

void drawIcon(QPainter& painter, const QIcon& picture, QPoint center, int size) {
  QRect rect{0, 0, size, size};
  rect.moveCenter(center);
  picture.paint(&painter, rect);
}

/// It points down, or so many degrees clockwise of that.
void drawChevron(QPainter& painter, QPoint center, double degrees) {
  painter.save();
  painter.translate(center);
  painter.rotate(degrees);
  drawIcon(painter, icon("chevron", QPalette::PlaceholderText), {}, 12);
  painter.restore();
}

void drawRadio(QPainter& painter, const QStyleOption& option) {
  const double radius = option.rect.height() / 2.0;
  drawPanel(painter, option.rect, option.palette.base().color(), borderOf(option), radius);
  if (has(option, QStyle::State_On)) {
    drawPanel(painter, option.rect.adjusted(3, 3, -3, -3), option.palette.highlight().color(), Qt::transparent, radius);
  }
}

void drawSlider(QPainter& painter, const QStyleOption& option, const QRectF& handle, bool idle) {
  const QColor accent = option.palette.color(idle ? QPalette::PlaceholderText : QPalette::Highlight);
  const QPointF knob{handle.center().x(), QRectF{option.rect}.center().y()};
  QRectF groove{option.rect.left() + 2.0, knob.y() - 2.5, option.rect.width() - 4.0, 5};
  drawPanel(painter, groove, option.palette.mid().color(), Qt::transparent, 2);
  groove.setRight(knob.x());
  drawPanel(painter, groove, idle ? Qt::transparent : accent, Qt::transparent, 2);
  const bool lit = has(option, QStyle::State_HasFocus) || isHovered(option);
  const double radius = lit ? 7.5 : 6.5;
  drawPanel(painter, {knob.x() - radius, knob.y() - radius, 2 * radius, 2 * radius},
            has(option, QStyle::State_HasFocus) ? accent : QColor{0xf4f6f8}, accent, radius);
}

/// With no range, a stretch goes to and fro.
void drawProgress(QPainter& painter, const QStyleOptionProgressBar& bar) {
  QRectF done = bar.rect;
  if (bar.maximum > bar.minimum) {
    done.setWidth(done.width() * std::max(0, bar.progress - bar.minimum) / (bar.maximum - bar.minimum));
  } else {
    const double phase = QTime::currentTime().msecsSinceStartOfDay() / 400.0;
    done.setWidth(done.width() / 4);
    done.translate(1.5 * done.width() * (1 + std::sin(phase)), 0);
    if (auto* widget = qobject_cast<QWidget*>(bar.styleObject)) {
      QTimer::singleShot(40, widget, [widget] { widget->update(); });
    }
  }
  if (done.width() > 1) {
    drawPanel(painter, done, bar.palette.highlight().color(), Qt::transparent, 3);
  }
}

}  // namespace

QColor withAlpha(QColor color, float alpha) {
  color.setAlphaF(alpha);
  return color;
}

void drawPanel(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& border, double radius) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(border);
  painter.setBrush(fill);
  painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
  painter.restore();
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
  const QPalette& palette = option->palette;
  switch (element) {
    case PE_PanelButtonCommand: {
      const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
      const bool isDefault = button != nullptr && button->features.testFlag(QStyleOptionButton::DefaultButton);
      const QColor rest = isDefault ? withAlpha(palette.highlight().color(), 0.25F) : palette.button().color();
      drawPanel(*painter, option->rect, has(*option, State_Sunken) ? palette.mid().color() : rest, borderOf(*option));
      return;
    }
    case PE_PanelButtonTool:
      drawWash(*painter, *option, has(*option, State_On));
      return;
    case PE_FrameFocusRect:  // The others show it in their borders.
      if (qobject_cast<const QToolButton*>(widget) != nullptr && has(*option, State_KeyboardFocusChange)) {
        drawPanel(*painter, widget->rect(), Qt::transparent, palette.highlight().color());
      }
      return;
    case PE_IndicatorButtonDropDown:
      drawWash(*painter, *option, false);
      return;
    case PE_IndicatorRadioButton:
      drawRadio(*painter, *option);
      return;
    case PE_IndicatorBranch:
      if (has(*option, State_Children)) {
        drawChevron(*painter, option->rect.center(), has(*option, State_Open) ? 0 : -90);
      }
      return;
    case PE_Frame:
    case PE_FrameGroupBox:
    case PE_FrameTabWidget:
      drawPanel(*painter, option->rect, Qt::transparent, palette.mid().color(), 0);
      return;
    case PE_PanelLineEdit:
      if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option); frame && frame->lineWidth > 0) {
        drawPanel(*painter, option->rect, palette.base().color(), borderOf(*option));
      }
      return;
    case PE_IndicatorCheckBox:
      if (has(*option, State_On)) {
        const QColor accent = palette.highlight().color();
        drawPanel(*painter, option->rect, accent, has(*option, State_HasFocus) ? palette.text().color() : accent, 3);
        drawIcon(*painter, icon("check", QPalette::HighlightedText), option->rect.center(), option->rect.height());
      } else {
        drawPanel(*painter, option->rect, palette.base().color(), borderOf(*option), 3);
      }
      return;
    case PE_IndicatorArrowDown:
      drawChevron(*painter, option->rect.center(), 0);
      return;
    case PE_IndicatorToolBarSeparator:
      painter->fillRect(QRect{option->rect.center().x(), option->rect.top() + 6, 1, option->rect.height() - 12},
                        palette.mid());
      return;
    case PE_PanelMenu:
      painter->fillRect(option->rect, palette.base());
      drawPanel(*painter, option->rect, Qt::transparent, palette.mid().color(), 0);
      return;
    case PE_PanelItemViewRow:  // Each item has its own wash.
    case PE_FrameTabBarBase:
    case PE_FrameMenu:
    case PE_FrameStatusBarItem:
    case PE_PanelStatusBar:
      return;
    default:
      QProxyStyle::drawPrimitive(element, option, painter, widget);
  }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
  if (element == CE_ToolBar || element == CE_MenuBarEmptyArea) {
    return;
  }
  if (element == CE_TabBarTabShape) {
    drawWash(*painter, *option, has(*option, State_Selected));
    return;
  }
  if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
    painter->fillRect(option->rect, option->palette.button());
    return;
  }
  if (element == CE_ProgressBarGroove) {
    drawPanel(*painter, option->rect, option->palette.mid().color(), Qt::transparent, 3);
    return;
  }
  if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
      bar && element == CE_ProgressBarContents) {
    drawProgress(*painter, *bar);
    return;
  }
  if (element == CE_Splitter) {
    painter->fillRect(option->rect, option->palette.mid());
    return;
  }
  if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option); item && element == CE_MenuBarItem) {
    drawWash(*painter, *option, has(*option, State_Selected));
    const bool keyed = widget != nullptr && widget->hasFocus();  // After Alt.
    drawItemText(painter, item->rect, Qt::AlignCenter | (keyed ? Qt::TextShowMnemonic : Qt::TextHideMnemonic),
                 item->palette, true, item->text, QPalette::WindowText);
    return;
  }
  if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option); item && element == CE_MenuItem) {
    if (item->menuItemType == QStyleOptionMenuItem::Separator) {
      painter->fillRect(QRect{item->rect.left(), item->rect.center().y(), item->rect.width(), 1}, item->palette.mid());
      return;
    }
    drawWash(*painter, *option, has(*option, State_Selected) && has(*option, State_Enabled));
    QStyleOptionMenuItem plain = *item;
    plain.state &= ~State_Selected;
    QProxyStyle::drawControl(element, &plain, painter, widget);
    return;
  }
  if (const auto* item = qstyleoption_cast<const QStyleOptionViewItem*>(option); item && element == CE_ItemViewItem) {
    drawWash(*painter, *option, has(*option, State_Selected));
    QStyleOptionViewItem plain = *item;
    plain.state &= ~(State_Selected | State_MouseOver);
    plain.rect.adjust(3, 0, 0, 0);
    QProxyStyle::drawControl(element, &plain, painter, widget);
    return;
  }
  if (const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
      tool && element == CE_ToolButtonLabel && tool->toolButtonStyle == Qt::ToolButtonTextBesideIcon) {
    QStyleOptionToolButton padded = *tool;
    padded.rect.adjust(5, 0, 0, 0);
    QProxyStyle::drawControl(element, &padded, painter, widget);
    return;
  }
  QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
  switch (control) {
    case CC_Slider:
      drawSlider(*painter, *option, subControlRect(control, option, SC_SliderHandle, widget),
                 widget != nullptr && widget->property(kIdleProperty).toBool());
      return;
    case CC_ComboBox:
      drawPanel(*painter, option->rect, option->palette.button().color(), borderOf(*option));
      drawIcon(*painter, icon("chevron", QPalette::PlaceholderText),
               subControlRect(control, option, SC_ComboBoxArrow, widget).center(), 14);
      return;
    case CC_SpinBox:  // None has buttons.
      drawPanel(*painter, option->rect, option->palette.base().color(), borderOf(*option));
      return;
    case CC_ScrollBar:
      painter->fillRect(option->rect, option->palette.window());
      drawPanel(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                withAlpha(option->palette.placeholderText().color(), isHovered(*option) ? 0.8F : 0.45F),
                Qt::transparent, 3);
      return;
    default:
      QProxyStyle::drawComplexControl(control, option, painter, widget);
  }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
  const QRect rect = QProxyStyle::subControlRect(control, option, part, widget);
  return control == CC_ComboBox && part == SC_ComboBoxEditField ? rect.adjusted(kComboIndent, 0, 0, 0) : rect;
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const {
  QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
  if (type == CT_LineEdit || type == CT_ComboBox || type == CT_ItemViewItem || type == CT_MenuBarItem ||
      type == CT_PushButton || type == CT_SpinBox) {
    size.setHeight(std::max(size.height(), option->fontMetrics.height() + 10));
  }
  if (type == CT_ComboBox) {
    size.rwidth() += kComboIndent;
  }
  if (type == CT_PushButton) {
    size.rwidth() += 10;
  }
  if (type == CT_MenuItem && size.height() > option->fontMetrics.height()) {  // Not a separator.
    size += {12, 6};
  }
  return type == CT_ToolButton ? size + QSize{3, 3} : size;
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
  switch (metric) {
    case PM_ScrollBarExtent:
      return 10;
    case PM_SplitterWidth:
      return 1;
    case PM_MessageBoxIconSize:
      return 32;
    case PM_ToolBarIconSize:
      return 20;
    case PM_ToolBarItemSpacing:
      return 2;
    case PM_ToolBarSeparatorExtent:
      return 11;
    case PM_SliderLength:
    case PM_SliderThickness:
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
      return 16;
    case PM_MenuHMargin:
    case PM_MenuVMargin:
    case PM_ToolTipLabelFrameWidth:
      return 5;
    default:
      return QProxyStyle::pixelMetric(metric, option, widget);
  }
}

QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const {
  switch (which) {
    case SP_MessageBoxInformation:
    case SP_MessageBoxQuestion:
      return icon("info", QPalette::Highlight);
    case SP_MessageBoxWarning:
      return icon("warning", QPalette::BrightText);
    case SP_MessageBoxCritical:
      return icon("error", QPalette::BrightText);
    default:
      return QProxyStyle::standardIcon(which, option, widget);
  }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const {
  switch (hint) {
    case SH_Slider_AbsoluteSetButtons:
      return Qt::LeftButton;
    case SH_Slider_PageSetButtons:
      return Qt::MiddleButton;
    case SH_MenuBar_AltKeyNavigation:
      return 1;
    case SH_ComboBox_Popup:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
      return 0;
    default:
      return QProxyStyle::styleHint(hint, option, widget, result);
  }
}

}  // namespace fluxarium::gui
