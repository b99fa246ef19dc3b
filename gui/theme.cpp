#include "gui/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QLabel>
#include <QPainter>
#include <QPixmapCache>
#include <QSettings>
#include <QSvgRenderer>
#include <QToolTip>

#include <algorithm>
#include <array>
#include <utility>

#include "gui/flat_style.h"
#include "render/palette.h"
#include "resources/resources.h"

namespace fluxarium::gui {
namespace {

struct Colors {
  QRgb panel, field, button, rule, text, quiet, disabled, accent, onAccent, alarm;
};

constexpr Colors kDark{.panel = 0x1f232a,
                       .field = 0x171a20,
                       .button = 0x2b3039,
                       .rule = 0x383e49,
                       .text = 0xdfe3e9,
                       .quiet = 0x98a1ae,
                       .disabled = 0x5f6773,
                       .accent = 0x58a6f0,
                       .onAccent = 0x0d1520,
                       .alarm = 0xff6b66};
constexpr Colors kLight{.panel = 0xf1f3f5,
                        .field = 0xffffff,
                        .button = 0xfcfcfd,
                        .rule = 0xccd1d8,
                        .text = 0x1f252d,
                        .quiet = 0x5b6572,
                        .disabled = 0xa3aab4,
                        .accent = 0x1a6fcc,
                        .onAccent = 0xffffff,
                        .alarm = 0xcf2f2b};

QPalette makePalette(const Colors& colors, const QColor& ground) {
  QPalette palette{QColor{colors.button}, QColor{colors.panel}};
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, colors.text);
    palette.setColor(QPalette::Disabled, role, colors.disabled);
  }
  palette.setColor(QPalette::Base, colors.field);
  palette.setColor(QPalette::AlternateBase, ground);
  palette.setColor(QPalette::ToolTipBase, colors.button);
  palette.setColor(QPalette::Mid, colors.rule);
  palette.setColor(QPalette::PlaceholderText, colors.quiet);
  palette.setColor(QPalette::Highlight, colors.accent);
  palette.setColor(QPalette::Disabled, QPalette::Highlight, colors.disabled);
  palette.setColor(QPalette::Link, colors.accent);
  palette.setColor(QPalette::HighlightedText, colors.onAccent);
  palette.setColor(QPalette::BrightText, colors.alarm);
  return palette;
}

std::string iconPath(const QString& name) {
  return "icons/" + name.toStdString() + ".svg";
}

class TintedIcon : public QIconEngine {
public:
  TintedIcon(QString name, QPalette::ColorRole role) : name_{std::move(name)}, role_{role} {}

  QIconEngine* clone() const override { return new TintedIcon{name_, role_}; }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
    const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
    const QString color = QApplication::palette().color(group, role_).name();
    const QString key = QStringLiteral("icon/%1%2/%3x%4").arg(name_, color).arg(size.width()).arg(size.height());
    QPixmap result;
    if (!size.isEmpty() && !QPixmapCache::find(key, &result)) {
      const std::string_view bytes = resource(iconPath(name_));
      QByteArray svg{bytes.data(), static_cast<qsizetype>(bytes.size())};
      result = QPixmap{size};
      result.fill(Qt::transparent);
      QPainter painter{&result};
      QSvgRenderer{svg.replace("currentColor", color.toLatin1())}.render(&painter);
      painter.end();
      QPixmapCache::insert(key, result);
    }
    return result;
  }

private:
  QString name_;
  QPalette::ColorRole role_;
};

}  // namespace

void applyTheme(Theme theme) {
  if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
    QApplication::setStyle(new FlatStyle);
  }
  const QPalette palette = makePalette(theme == Theme::Dark ? kDark : kLight, render::paletteOf(theme).background);
  QApplication::setPalette(palette);
  QToolTip::setPalette(palette);
}

Theme chosenTheme() {
  return QSettings{}.value("theme").toString() == "light" ? Theme::Light : Theme::Dark;
}

Theme currentTheme() {
  return QApplication::palette().color(QPalette::Window).lightness() < 128 ? Theme::Dark : Theme::Light;
}

QColor warningColor() {
  return QColor{currentTheme() == Theme::Dark ? QRgb{0xf0b849} : QRgb{0xb06f00}};
}

QColor curveColor(int index) {
  constexpr std::array<QRgb, 6> kOnDark{0x6db6ff, 0xffa552, 0x5fd3a5, 0xe794c8, 0xe8dc62, 0xb0a2ff};
  constexpr std::array<QRgb, 6> kOnLight{0x1a6fcc, 0xd2600a, 0x0a8a62, 0xb8468b, 0x8f7d00, 0x6650d0};
  const auto& colors = currentTheme() == Theme::Dark ? kOnDark : kOnLight;
  return QColor{colors[static_cast<std::size_t>(index) % colors.size()]};
}

QIcon icon(const QString& name, QPalette::ColorRole role) {
  return QIcon{new TintedIcon{name, role}};
}

bool hasIcon(const QString& name) {
  return std::ranges::count(resources(), iconPath(name), &Resource::path) > 0;
}

QLabel* makeHeading(const QString& text) {
  QLabel* label = makeQuietLabel(text);
  QFont font = label->font();
  font.setBold(true);
  font.setCapitalization(QFont::AllUppercase);
  font.setPointSizeF(font.pointSizeF() * 0.85);
  font.setLetterSpacing(QFont::PercentageSpacing, 106);
  label->setFont(font);
  return label;
}

QLabel* makeQuietLabel(const QString& text) {
  auto* label = new QLabel{text};
  label->setTextFormat(Qt::PlainText);
  label->setForegroundRole(QPalette::PlaceholderText);
  return label;
}

QWidget* makeRule(Qt::Orientation orientation) {
  auto* rule = new QWidget;
  rule->setBackgroundRole(QPalette::Mid);
  rule->setAutoFillBackground(true);
  if (orientation == Qt::Horizontal) {
    rule->setFixedHeight(1);
  } else {
    rule->setFixedWidth(1);
  }
  return rule;
}

}  // namespace fluxarium::gui
