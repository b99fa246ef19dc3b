#pragma once

#include <QImage>
#include <QWidget>

#include <optional>

#include "compute/run/picture_settings.h"

namespace fluxarium::gui {

class Captures;

/// A small likeness of a screenshot, over a chequerboard where it is transparent.
class PicturePreview : public QWidget {
public:
  explicit PicturePreview(Captures& captures);

  /// Returns at once. With no `size`, it is the view's.
  void refresh(const PictureSettings& picture, std::optional<QSize> size);

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  struct Order {
    PictureSettings picture;
    std::optional<QSize> size;
  };

  void drawNext();

  Captures* captures_;
  std::optional<Order> next_;  ///< One is drawn at a time, and only the latest waits.
  bool busy_ = false;
  QImage image_;
};

}  // namespace fluxarium::gui
