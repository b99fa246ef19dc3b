#include "tests/gui/window_test.h"

#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QScrollArea>
#include <QSettings>
#include <QSlider>
#include <QStandardPaths>
#include <QTreeWidget>

#include "compute/solvers.h"
#include "gui/application.h"
#include "gui/text.h"
#include "tests/gui/own_display.h"

namespace fluxarium::gui {
namespace {

constexpr int kPatienceMs = 120'000;

/// Made by the first test that needs it, so that tests can be listed with no display.
std::unique_ptr<QApplication> application;
std::unique_ptr<OwnDisplay> display;

QWindow* windowOf(const QWidget* widget) {
  return widget->window()->windowHandle();
}

QPoint inWindow(const QWidget* widget, QPoint at) {
  return widget->mapTo(widget->window(), at);
}

void scrollTo(QWidget* widget) {
  QApplication::processEvents();  // A control that has just been made has no place yet.
  for (QWidget* outer = widget; outer != nullptr; outer = outer->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(outer)) {
      area->ensureWidgetVisible(widget);
    }
  }
}

}  // namespace

std::string waveScene() {
  return R"(format = 1
solver = "fdtd"
title = "Test wave"

[domain]
min = [0, 0]
max = [2.4, 2.4]
cell = "1 cm"  # fine enough

[run]
until = "2 ns"
speed = "10 ns/s"

[[object]]
name = "slab"
shape = "box"
min = [2.1, 2.1]
max = [2.2, 2.2]
material = { permittivity = 2 }

[[source]]
name = "antenna"
at = [1.2, 1.2]
frequency = "1.5 GHz"

[[probe]]
name = "receiver"
at = [1.6, 1.2]
)";
}

void WindowTest::SetUp() {
  if (!display) {
    display = std::make_unique<OwnDisplay>();
    // Compiled shaders stay shared, or each test would compile them again.
    if (qEnvironmentVariableIsEmpty("MESA_SHADER_CACHE_DIR")) {
      qputenv("MESA_SHADER_CACHE_DIR",
              QFile::encodeName(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation)));
    }
  }
  if (qEnvironmentVariableIsEmpty("DISPLAY")) {
    GTEST_SKIP() << "there is no Xvfb, and DISPLAY is not set";
  }
  const QString home = fromPath(folder_.path());
  qputenv("XDG_CONFIG_HOME", folder_.path().c_str());
  qputenv("XDG_DATA_HOME", (folder_ / ".data").c_str());
  qputenv("XDG_STATE_HOME", (folder_ / ".state").c_str());
  qputenv("XDG_CACHE_HOME", (folder_ / ".cache").c_str());
  test::writeFile(folder_ / "user-dirs.dirs", QString{"XDG_PICTURES_DIR=\"%1/Pictures\"\nXDG_VIDEOS_DIR=\"%1/Videos\"\n"
                                                      "XDG_DOCUMENTS_DIR=\"%1/Documents\"\n"}
                                                  .arg(home)
                                                  .toStdString());
  test::writeFile(sceneFile(), waveScene());
  if (!application) {
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    application = makeApplication();
  }
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, home);
}

void WindowTest::TearDown() {
  window_.reset();
}

LaunchOptions WindowTest::options(const std::vector<std::string>& assignments) const {
  return {.scene = openScene(sceneFile().string(), assignments), .executor = makeCpuExecutor(1)};
}

void WindowTest::launch(const LaunchOptions& options) {
  window_.reset();
  window_ = std::make_unique<MainWindow>(options);
  window_->resize(1000, 700);
  window_->show();
  waitFor("the first picture", [this] { return view().frame() != nullptr && view().paintCount() > 0; });
  window_->activateWindow();
  waitFor("the window to be active", [this] { return window_->isActiveWindow(); });
}

void WindowTest::launchTo(std::int64_t steps, LaunchOptions options) {
  options.goal = Goal{.steps = steps};
  launch(options);
  waitUntilPausedAt(steps);
}

std::string WindowTest::label(const QString& name) {
  return find<QLabel>(name)->text().toStdString();
}

void WindowTest::waitFor(const std::string& what, const std::function<bool()>& condition) {
  if (!QTest::qWaitFor(condition, kPatienceMs)) {
    throw std::runtime_error{"waited in vain for " + what};
  }
}

void WindowTest::waitForScene() {
  waitFor("the scene to be read", [this] { return !session().loader().isBusy(); });
}

void WindowTest::waitForNotice(Topic topic, const std::string& part) {
  waitFor("a notice with \"" + part + "\"", [&] {
    if (topic == Topic::Output && !notice(Topic::OutputError).empty()) {
      throw std::runtime_error{notice(Topic::OutputError)};
    }
    return notice(topic).find(part) != std::string::npos;
  });
}

void WindowTest::waitUntilPausedAt(std::int64_t step) {
  waitFor("a pause at step " + std::to_string(step),
          [&] { return !session().isRunning() && !session().status().running && frame().step == step; });
}

void WindowTest::waitForSteps(std::int64_t more) {
  const std::int64_t target = session().runner().status().step + more;
  waitFor("step " + std::to_string(target), [&] { return frame().step >= target; });
}

QImage WindowTest::picture() {
  waitFor("the colour range to settle", [this] { return view().range().isSettled(); });
  QImage pixels = view().grabFramebuffer().convertToFormat(QImage::Format_RGB32);
  pixels.setDevicePixelRatio(1);
  return pixels;
}

glm::dvec2 WindowTest::pixelOf(glm::dvec2 point) {
  return view().camera().projection(view().canvas(), frame().domain).pixelFromWorld(point);
}

QPoint WindowTest::positionOf(glm::dvec2 point) {
  const glm::dvec2 pixel = pixelOf(point) / view().devicePixelRatio();
  return QPointF{pixel.x, pixel.y}.toPoint();
}

void WindowTest::press(const QKeySequence& keys) {
  // With no window manager, nothing gives the focus back after a dialog.
  window_->activateWindow();
  waitFor("the window to be active", [this] { return QApplication::activeWindow() == window_.get(); });
  QTest::keySequence(window_->windowHandle(), keys);
  waitForScene();
}

void WindowTest::click(QWidget* widget) {
  scrollTo(widget);
  QTest::mouseClick(windowOf(widget), Qt::LeftButton, {}, inWindow(widget, widget->rect().center()));
}

void WindowTest::mouseDown(QWidget* widget, QPoint at) {
  QTest::mousePress(windowOf(widget), Qt::LeftButton, {}, inWindow(widget, at));
}

void WindowTest::mouseMove(QWidget* widget, QPoint to) {
  QTest::mouseMove(windowOf(widget), inWindow(widget, to));
}

void WindowTest::mouseUp(QWidget* widget, QPoint at) {
  QTest::mouseRelease(windowOf(widget), Qt::LeftButton, {}, inWindow(widget, at));
}

void WindowTest::turnWheel(QWidget* widget, QPoint at, int notches) {
  QWheelEvent event{at, widget->mapToGlobal(at), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false};
  QApplication::sendEvent(widget, &event);
}

QPoint WindowTest::along(const QSlider* slider, double fraction) {
  const int handle = slider->style()->pixelMetric(QStyle::PM_SliderLength);
  return {handle / 2 + qRound(fraction * (slider->width() - handle)), slider->height() / 2};
}

void WindowTest::dragTo(QSlider* slider, double fraction) {
  scrollTo(slider);
  const double from = static_cast<double>(slider->value()) / slider->maximum();
  mouseDown(slider, along(slider, from));
  for (const double part : {0.25, 0.5, 0.75, 1.0}) {
    mouseMove(slider, along(slider, std::lerp(from, fraction, part)));
  }
}

void WindowTest::dragAndRelease(const QString& key, double fraction) {
  auto* slider = find<QSlider>(key);
  dragTo(slider, fraction);
  mouseUp(slider, along(slider, fraction));
  waitForScene();
}

void WindowTest::type(const QString& name, const QString& text, bool enter) {
  auto* field = find<QLineEdit>(name);
  click(field);
  QTest::keySequence(field, QKeySequence::SelectAll);
  QTest::keyClicks(field, text);
  if (enter) {
    QTest::keyClick(field, Qt::Key_Return);
    waitForScene();
  }
}

void WindowTest::choose(const QString& name, const QString& text) {
  auto* choice = find<QComboBox>(name);
  const int index = choice->findText(text);
  ASSERT_GE(index, 0) << text.toStdString();
  QTest::keyClick(choice, Qt::Key_F4);
  choice->view()->setCurrentIndex(choice->model()->index(index, 0));
  QTest::keyClick(choice->view(), Qt::Key_Return);
  waitForScene();
}

void WindowTest::selectItem(const QString& text) {
  auto* list = find<QTreeWidget>("items");
  const QList<QTreeWidgetItem*> rows = list->findItems(text, Qt::MatchExactly | Qt::MatchRecursive);
  ASSERT_EQ(rows.size(), 1) << text.toStdString();
  list->scrollToItem(rows.front());
  const QPoint middle = list->visualItemRect(rows.front()).center();
  mouseDown(list->viewport(), middle);
  mouseUp(list->viewport(), middle);
}

void WindowTest::drop(const std::filesystem::path& file) {
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(fromPath(file))});
  const QPoint at = inWindow(&view(), view().rect().center());
  QDragEnterEvent enter{at, Qt::CopyAction, &data, Qt::LeftButton, {}};
  QApplication::sendEvent(window_->windowHandle(), &enter);
  QDropEvent release{at, Qt::CopyAction, &data, Qt::LeftButton, {}};
  QApplication::sendEvent(window_->windowHandle(), &release);
}

void WindowTest::withDialog(const std::function<void()>& trigger, const std::function<void(QWidget&)>& answer) {
  const QWidget* outer = QApplication::activeModalWidget();  // One dialog may open another.
  bool answered = false;
  QTimer watch;
  QObject::connect(&watch, &QTimer::timeout, [&] {
    if (QWidget* dialog = QApplication::activeModalWidget(); dialog != nullptr && dialog != outer) {
      watch.stop();
      answer(*dialog);
      answered = true;
    }
  });
  watch.start(10);
  trigger();
  waitFor("a dialog", [&] { return answered; });
}

double meanDifference(const QImage& a, const QImage& b) {
  if (a.size() != b.size() || a.isNull()) {
    throw std::runtime_error{"the pictures differ in size, or are empty"};
  }
  double sum = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      const QRgb p = a.pixel(x, y);
      const QRgb q = b.pixel(x, y);
      sum += std::abs(qRed(p) - qRed(q)) + std::abs(qGreen(p) - qGreen(q)) + std::abs(qBlue(p) - qBlue(q));
    }
  }
  return sum / (3.0 * a.width() * a.height());
}

ScopedVariable::ScopedVariable(const char* name, const QByteArray& value) : name_{name}, before_{qgetenv(name)} {
  qputenv(name, value);
}

ScopedVariable::~ScopedVariable() {
  if (before_.isNull()) {
    qunsetenv(name_);
  } else {
    qputenv(name_, before_);
  }
}

}  // namespace fluxarium::gui

int main(int argc, char** argv) {
  // Death tests start the program again by this name, without searching the PATH.
  std::string program = std::filesystem::read_symlink("/proc/self/exe");
  argv[0] = program.data();
  testing::InitGoogleTest(&argc, argv);
  const int status = RUN_ALL_TESTS();
  fluxarium::gui::application.reset();
  fluxarium::gui::display.reset();
  return status;
}
