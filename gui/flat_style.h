#pragma once

#include <QProxyStyle>

namespace fluxarium::gui {

/// A slider for which this is true is drawn without the accent colour.
inline constexpr const char* kIdleProperty = "idle";

/// Fusion's behaviour with flat, rounded drawing. Every colour comes from the palette, so it serves both themes.
class FlatStyle : public QProxyStyle {
public:
  FlatStyle() : QProxyStyle{QStringLiteral("Fusion")} {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
  void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                   const QWidget* widget) const override;
  void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                          const QWidget* widget) const override;
  QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                       const QWidget* widget) const override;
  QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                         const QWidget* widget) const override;
  int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
  QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override;
  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* result) const override;
};

/// A rounded rectangle whose one-pixel border lies inside `rect`.
void drawPanel(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& border = Qt::transparent,
               double radius = 4);

QColor withAlpha(QColor color, float alpha);

}  // namespace fluxarium::gui
