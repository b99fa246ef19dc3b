#pragma once

#include <QWidget>

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace fluxarium::gui {

class Viewport;

/// Messages that float over the picture, clear of its title and legend, until dismissed, at most one a topic. They move
/// nothing and take no focus, so a drag goes on beneath them.
class Notices : public QWidget {
  Q_OBJECT

public:
  enum class Topic {
    Backend,
    Welcome,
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
    Recovery,
    Fault,
    Scan,
    End
  };
  /// News goes away by itself; the others stay.
  enum class Tone { News, Hint, Warning, Error };

  /// Pressing it dismisses its notice, and then calls `effect`. Its label is also its object name.
  struct Button {
    QString label;
    std::function<void()> effect;
  };

  /// Progress that cannot be measured.
  static constexpr double kBusy = -1;

  explicit Notices(Viewport* over);

  void post(Topic topic, Tone tone, const QString& text, std::vector<Button> buttons = {});
  /// Shows a bar under the notice on `topic` until that goes: from 0 to 1, or kBusy. An empty one hides the bar.
  void setProgress(Topic topic, std::optional<double> fraction);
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
