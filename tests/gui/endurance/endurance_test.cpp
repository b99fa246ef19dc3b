#include <QtTest/qtestkeyboard.h>
#include <dlfcn.h>
#include <malloc.h>
#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QDrag>
#include <QMessageBox>
#include <QSignalSpy>
#include <QSlider>

#include <random>

#include "compute/device/backend_choice.h"
#include "compute/solvers.h"
#include "gui/pictures/captures.h"
#include "gui/text.h"
#include "tests/gui/endurance/watchdog.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

int setting(const char* name, int fallback) {
  return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : fallback;
}

double heapBytes() {
  // AddressSanitizer has a heap of its own.
  if (void* count = dlsym(RTLD_DEFAULT, "__sanitizer_get_current_allocated_bytes")) {
    return static_cast<double>(reinterpret_cast<std::size_t (*)()>(count)());
  }
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Does at random whatever a person can, without waiting for anything to finish. The seed decides the choices, but
/// not how far the run has got when each is made. With FLUXARIUM_TRACE set, it prints them.
class Endurance : public WindowTest {
protected:
  void SetUp() override {
    WindowTest::SetUp();
    if (!IsSkipped()) {
      executor_ = chooseBackend(std::nullopt).executor;
      QDir::setCurrent(fromPath(folder().path()));
      dismisser_ = std::make_unique<QTimer>();
      QObject::connect(dismisser_.get(), &QTimer::timeout, dismissDialog);
      dismisser_->start(20);
      open();
    }
  }

  void TearDown() override {
    WindowTest::TearDown();
    std::filesystem::current_path(home_);
  }

  void act() {
    using Action = void (Endurance::*)();
    constexpr std::array<std::pair<int, Action>, 9> kActions{{{8, &Endurance::switchScene},
                                                              {24, &Endurance::moveSlider},
                                                              {8, &Endurance::chooseOption},
                                                              {26, &Endurance::triggerCommand},
                                                              {10, &Endurance::rewind},
                                                              {4, &Endurance::record},
                                                              {5, &Endurance::resize},
                                                              {14, &Endurance::drag},
                                                              {1, &Endurance::reopen}}};
    int lot = below(100);
    const auto* drawn = std::ranges::find_if(kActions, [&](const auto& action) { return (lot -= action.first) < 0; });
    (this->*drawn->second)();
    QTest::qWait(below(4) == 0 ? 100 : 5);
  }

  /// The window must still take a scene and run it. Returns the bytes then in use, on the host and on the device.
  std::pair<double, double> settle() {
    if (window().captures().isRecording()) {
      window().captures().stopRecording();
    }
    window().resize(1000, 700);
    const QSignalSpy opened{&session(), &Session::opened};
    session().open(options({"domain.max=[2.5, 2.5]"}).scene, sceneFile());
    waitFor("the last scene to run",
            [&] { return !opened.empty() && frame().domain.max.x == 2.5 && frame().step > 0; });
    session().pause();
    window().captures().finishAll();
    QTest::qWait(300);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    return {heapBytes(), static_cast<double>(executor_->usedBytes())};
  }

  void reseed(int seed) { random_.seed(seed); }

private:
  static void dismissDialog() {
    QDrag::cancel();  // Dragging a notice's selected text waits for a release that would only be sent afterwards.
    QWidget* front = QApplication::activeModalWidget();
    if (auto* box = qobject_cast<QMessageBox*>(front); box != nullptr && box->button(QMessageBox::Discard) != nullptr) {
      box->button(QMessageBox::Discard)->click();
    } else if (QWidget* other = front != nullptr ? front : QApplication::activePopupWidget()) {
      other->close();
    }
  }

  static void trace(const QString& what) {
    if (qEnvironmentVariableIsSet("FLUXARIUM_TRACE")) {
      qInfo().noquote() << what;
    }
  }

  int below(qsizetype count) { return static_cast<int>(random_() % static_cast<std::size_t>(count)); }

  /// Null if there is none in sight.
  template <class Widget>
  Widget* any() {
    QList<Widget*> all = window().findChildren<Widget*>();
    all.removeIf([](const Widget* each) { return !each->isVisible() || !each->isEnabled(); });
    const int lot = below(1 << 20);
    return all.empty() ? nullptr : all[lot % all.size()];
  }

  void open() {
    LaunchOptions first = options();
    first.executor = executor_;
    first.launcher = [](const std::vector<std::string>&) { return false; };
    launch(first);
  }

  void switchScene() {
    const std::vector<BuiltInScene> scenes = builtInScenes();
    const QString name = toQt(scenes[below(std::ssize(scenes))].name);
    trace("open " + name);
    window().files().open(name);
    if (below(4) != 0) {
      waitForScene();
    }
  }

  void moveSlider() {
    const Qt::Key key = std::array{Qt::Key_Home, Qt::Key_End, Qt::Key_PageUp}.at(below(3));
    if (auto* slider = any<QSlider>()) {
      trace("slide " + slider->accessibleName() + ' ' + QKeySequence{key}.toString());
      QTest::keyClick(slider, key);
    }
  }

  void chooseOption() {
    const Qt::Key key = below(2) == 0 ? Qt::Key_Up : Qt::Key_Down;
    if (auto* choice = any<QComboBox>()) {
      trace("choose " + choice->objectName() + choice->parentWidget()->objectName());
      QTest::keyClick(choice, key);
    }
  }

  void triggerCommand() {
    const QList<QAction*> commands = window().actions();
    if (QAction* command = commands[below(commands.size())]; command->isEnabled() && command->objectName() != "quit") {
      trace(command->objectName());
      command->trigger();
    }
  }

  void rewind() {
    trace("rewind");
    session().seek(session().status().end.time * below(11) / 10);
    if (below(2) == 0) {
      session().run();
    }
  }

  void record() {
    trace("record");
    window().findChild<QAction*>("record")->trigger();
  }

  void resize() {
    trace("resize");
    const int width = 1 + below(1300);
    window().resize(width, 1 + below(900));
  }

  void drag() {
    trace("drag");
    const auto anywhere = [this] {
      const int x = view().width() * below(100) / 100;
      return QPoint{x, view().height() * below(100) / 100};
    };
    mouseDown(&view(), anywhere());
    const QPoint to = anywhere();
    mouseMove(&view(), to);
    mouseUp(&view(), to);
    turnWheel(&view(), to, below(7) - 3);
  }

  void reopen() {
    trace("close");
    window().close();
    open();
  }

  std::mt19937 random_;
  std::shared_ptr<Executor> executor_;
  std::unique_ptr<QTimer> dismisser_;
  std::filesystem::path home_ = std::filesystem::current_path();
};

TEST_F(Endurance, RandomActionsNeitherCrashNorHangNorPileUpMemory) {
  // Libraries keep glyphs and compiled shaders for whatever is new to them, which is far less than a run's state.
  constexpr double kMostGrowth = 64e6;
  const int actions = setting("FLUXARIUM_ACTIONS", 200);
  reseed(setting("FLUXARIUM_SEED", 1));
  Watchdog watchdog{std::chrono::seconds{setting("FLUXARIUM_PATIENCE", 300)}};

  std::vector<std::pair<double, double>> used;
  for (int half = 0; half < 2; ++half) {
    for (int action = 0; action < actions / 2; ++action) {
      act();
      watchdog.feed();
    }
    used.push_back(settle());
  }

  std::printf("Heap after each half: %.0f and %.0f MB\n", used[0].first / 1e6, used[1].first / 1e6);
  EXPECT_LT(used[1].first - used[0].first, kMostGrowth);
  EXPECT_LT(used[1].second - used[0].second, kMostGrowth);
}

}  // namespace
}  // namespace fluxarium::gui
