#pragma once

#include <QAbstractButton>
#include <QPixmap>

#include <string>

namespace fluxarium::gui {

/// Something to open: a picture or an icon, a title and a few lines of text. It is lit only by setChecked.
class Card : public QAbstractButton {
public:
  Card(const QString& title, QString description);

  /// Names the resource that fills the top of the card. It is decoded when first seen.
  void setPicture(const std::string& resource) { resource_ = resource; }
  /// Keeps the title and the description to a line each, by leaving out their middles.
  void setBrief() { brief_ = true; }
  int heightForWidth(int width) const override;

protected:
  void nextCheckState() override {}
  void paintEvent(QPaintEvent* event) override;

private:
  int pictureHeight(int width) const;
  QFont smallFont() const;
  QFont boldFont() const;
  int heightOf(const QString& words, const QFont& font, int width) const;
  void drawPicture(QPainter& painter);

  QString description_;
  std::string resource_;
  QPixmap picture_;  ///< In device pixels, at the size last drawn.
  bool brief_ = false;
};

}  // namespace fluxarium::gui
