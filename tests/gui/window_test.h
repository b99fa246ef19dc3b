#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <QImage>
#include <QKeySequence>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/viewport.h"
#include "tests/support/files.h"

class QSlider;

namespace fluxarium::gui {

/// A 1.5 GHz source in the middle of 240 x 240 cells, with a probe, and a slab out of the way of both.
std::string waveScene();

/// The real window on a real display, with settings and folders of its own. Its helpers send mouse and key events, and
/// throw when what they wait for does not come.
class WindowTest : public ::testing::Test {
protected:
  using Topic = Notices::Topic;

  void SetUp() override;
  void TearDown() override;

  /// For waveScene(), in a file, on the CPU.
  LaunchOptions options(const std::vector<std::string>& assignments = {}) const;
  /// Shows the window, and waits for its first picture.
  void launch(const LaunchOptions& options);
  void launch() { launch(options()); }
  /// Waits until the window is paused at `steps`.
  void launchTo(std::int64_t steps, LaunchOptions options);
  void launchTo(std::int64_t steps) { launchTo(steps, options()); }
  void destroyWindow() { window_.reset(); }

  MainWindow& window() { return *window_; }
  Session& session() { return window_->session(); }
  Viewport& view() { return window_->viewport(); }
  const Frame& frame() { return *view().frame(); }
  const test::TemporaryFolder& folder() const { return folder_; }
  std::filesystem::path sceneFile() const { return folder_ / "wave.toml"; }
  std::string notice(Topic topic) { return window_->notices().text(topic).toStdString(); }
  std::string label(const QString& name);
  const Value& valueOf(const std::string& key) { return session().scene()->find(key)->value; }

  /// The widget of type T called `name`, or the first inside the one called `name`.
  template <class T>
  T* find(const QString& name) {
    auto* named = window_->findChild<QWidget*>(name);
    T* found = qobject_cast<T*>(named);
    if (named != nullptr && found == nullptr) {
      found = named->findChild<T*>();
    }
    if (found == nullptr) {
      throw std::runtime_error{"the window has no control for " + name.toStdString()};
    }
    return found;
  }

  static void waitFor(const std::string& what, const std::function<bool()>& condition);
  /// Until no scene is being read. The helpers that may open or edit one end with this.
  void waitForScene();
  void waitForNotice(Topic topic, const std::string& part);
  void waitUntilPausedAt(std::int64_t step);
  void waitForSteps(std::int64_t more);
  /// The view's pixels, once its colour range is at rest.
  QImage picture();
  /// In the view's device pixels.
  glm::dvec2 pixelOf(glm::dvec2 point);
  double pixelsPerMetre() { return pixelOf({1, 0}).x - pixelOf({0, 0}).x; }
  QPoint positionOf(glm::dvec2 point);

  void press(const QKeySequence& keys);
  static void click(QWidget* widget);
  static void mouseDown(QWidget* widget, QPoint at);
  static void mouseMove(QWidget* widget, QPoint to);
  static void mouseUp(QWidget* widget, QPoint at);
  static void turnWheel(QWidget* widget, QPoint at, int notches);
  static QPoint along(const QSlider* slider, double fraction);
  /// Takes hold of the handle and moves it, without letting go.
  static void dragTo(QSlider* slider, double fraction);
  void dragAndRelease(const QString& key, double fraction);
  /// Replaces the text in a field, and presses Enter if `enter`.
  void type(const QString& name, const QString& text, bool enter = true);
  void choose(const QString& name, const QString& text);
  void selectItem(const QString& text);
  void drop(const std::filesystem::path& file);
  /// Calls `trigger`, and `answer` with the modal dialog that it opens.
  static void withDialog(const std::function<void()>& trigger, const std::function<void(QWidget&)>& answer);

private:
  test::TemporaryFolder folder_;
  std::unique_ptr<MainWindow> window_;
};

/// The mean difference between two pictures of one size, in levels of 255 a channel.
double meanDifference(const QImage& a, const QImage& b);

/// Sets an environment variable for one scope.
class ScopedVariable {
public:
  ScopedVariable(const char* name, const QByteArray& value);
  ~ScopedVariable();
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;

private:
  const char* name_;
  QByteArray before_;
};

}  // namespace fluxarium::gui
