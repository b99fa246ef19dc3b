#pragma once

#include <QColor>
#include <QIcon>
#include <QPalette>
#include <QString>

#include "render/canvas.h"

class QLabel;
class QWidget;

namespace fluxarium::gui {

using render::Theme;

/// Restyles the application. Widgets take their colours from its palette, in which PlaceholderText is quiet text, Mid
/// is a rule, AlternateBase is the ground behind pictures and BrightText is an alarm.
void applyTheme(Theme theme);
Theme currentTheme();
/// As the settings have it.
Theme chosenTheme();

QColor warningColor();
/// The colour of the nth curve in a plot.
QColor curveColor(int index);

/// resources/icons/NAME.svg in a colour of the palette, whichever theme is current when it is drawn.
QIcon icon(const QString& name, QPalette::ColorRole role = QPalette::WindowText);
bool hasIcon(const QString& name);

QLabel* makeHeading(const QString& text);
QLabel* makeQuietLabel(const QString& text = {});
/// A line one pixel thick.
QWidget* makeRule(Qt::Orientation orientation);

}  // namespace fluxarium::gui
