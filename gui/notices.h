#pragma once

#include <QWidget>

#include <map>

namespace fluxarium::gui {

class Viewport;

/// Messages that float over the picture, clear of its title and legend, until dismissed, at most one a topic. They move
/// nothing and take no focus, so a drag goes on beneath them.
class Notices : public QWidget {
  Q_OBJECT

public:
  enum class Topic {
    Backend,
    Drawing,
    SceneError,
    SceneWarnings,
    BlowUp,
    OutputError,
    Output,
    RunNews,
    RunWarnings,
    Tool,
    Placing,
    Reading,
    Editing,
    Plot,
    Timeline,
    Autosave,
    OutsideEdit,
    End
  };
  /// News goes away by itself; the others stay.
  enum class Tone { News, Hint, Warning, Error };

  explicit Notices(Viewport* over);

  void post(Topic topic, Tone tone, const QString& text);
  void dismiss(Topic topic);
  /// Empty if nothing is shown on `topic`.
  QString text(Topic topic) const;

protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  class Banner;
  void place();

  const Viewport* viewport_;
  std::map<Topic, Banner*> banners_;
};

}  // namespace fluxarium::gui
