#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>
#include <QSplitter>
#include <QTest>
#include <QWindow>

#include "compute/solvers.h"
#include "gui/command_bar.h"
#include "gui/editing/scene_panel.h"
#include "gui/plots/probe_plot.h"
#include "gui/theme.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

/// The object names and classes from the window down to `widget`.
std::string pathOf(const QObject* widget) {
  const std::string own =
      widget->objectName().isEmpty() ? widget->metaObject()->className() : widget->objectName().toStdString();
  return widget->parent() == nullptr ? own : pathOf(widget->parent()) + "/" + own;
}

/// What can be seen and worked, found by its class and not by what it says of its focus.
QList<QWidget*> controlsOf(const QWidget& window) {
  QList<QWidget*> controls = window.findChildren<QWidget*>();
  controls.removeIf([](const QWidget* widget) {
    const bool isControl = widget->inherits("QAbstractButton") || widget->inherits("QSlider") ||
                           widget->inherits("QLineEdit") || widget->inherits("QComboBox") ||
                           widget->inherits("QListView") || widget->inherits("QTreeView");
    return !isControl || !widget->isVisible() || !widget->isEnabled() ||
           widget->testAttribute(Qt::WA_TransparentForMouseEvents) || widget->parent()->inherits("QLineEdit");
  });
  return controls;
}

/// Qt shows that of the nearest ancestor that has one.
QString toolTipOf(const QWidget* widget) {
  return widget->toolTip().isEmpty() && !widget->isWindow() ? toolTipOf(widget->parentWidget()) : widget->toolTip();
}

class Habits : public WindowTest {
protected:
  void resize(QSize size) {
    window().resize(size);
    waitFor("the new size", [&] { return window().windowHandle()->size() == window().size(); });
    const std::int64_t paints = view().paintCount();
    view().update();
    waitFor("a picture", [&] { return view().paintCount() > paints; });
  }

  void dragHandle(const QString& splitter, int index, QPoint by) {
    QWidget* handle = find<QSplitter>(splitter)->handle(index);
    const QPoint from = handle->mapTo(&window(), handle->rect().center());
    mouseDown(&window(), from);
    mouseMove(&window(), from + by);
    mouseUp(&window(), from + by);
  }

  /// As a user leaves it and comes back, with no size given.
  std::unique_ptr<MainWindow> reopen() {
    window().close();
    destroyWindow();
    return open();
  }

  std::unique_ptr<MainWindow> open() {
    auto again = std::make_unique<MainWindow>(options());
    again->show();
    waitFor("a picture", [&] { return again->viewport().paintCount() > 0; });
    return again;
  }

  QList<QAction*> commands() {
    QList<QAction*> all = window().findChildren<QAction*>();
    all.removeIf([](const QAction* action) { return action->shortcut().isEmpty(); });
    return all;
  }
};

// NOLINTNEXTLINE(misc-multiple-inheritance): it is how GoogleTest gives a fixture parameters.
class HabitsOfEachSolver : public Habits, public testing::WithParamInterface<const char*> {
protected:
  void SetUp() override {
    Habits::SetUp();
    if (!IsSkipped()) {
      launchTo(1, {.scene = openScene(GetParam()), .builtIn = true, .executor = makeCpuExecutor(1)});
    }
  }

  void expectNothingClipped() {
    for (const QScrollArea* area : window().findChildren<QScrollArea*>()) {
      const bool inSidePanel =
          window().parts().scenePanel->isAncestorOf(area) || window().parts().displayPanel->isAncestorOf(area);
      EXPECT_FALSE(inSidePanel && area->horizontalScrollBar()->isVisible()) << pathOf(area);
    }
    for (const QWidget* control : controlsOf(window())) {
      EXPECT_TRUE(control->parentWidget()->rect().contains(control->geometry())) << pathOf(control);
      if (control->inherits("QAbstractButton") && control->minimumWidth() == 0) {
        EXPECT_GE(control->width(), control->sizeHint().width()) << pathOf(control);
      }
    }
    for (const char* name : {"backend", "step", "rate", "memory", "frameRate", "time", "tallies"}) {
      const auto* field = find<QLabel>(name);
      EXPECT_TRUE(field->isHidden() || field->width() >= field->sizeHint().width()) << name;
    }
  }
};

INSTANTIATE_TEST_SUITE_P(Scenes, HabitsOfEachSolver,
                         testing::Values("phased_array", "sloshing_tank", "five_spot", "moving_object"),
                         [](const auto& test) { return std::string{test.param}; });

TEST_P(HabitsOfEachSolver, EveryControlHasHelpAndANameAndTabReachesIt) {
  resize({1366, 768});
  QList<QWidget*> reached;
  for (press(Qt::Key_Tab); !reached.contains(window().focusWidget()); press(Qt::Key_Tab)) {
    reached << window().focusWidget();
    EXPECT_FALSE(reached.back()->visibleRegion().isEmpty()) << pathOf(reached.back());
  }
  EXPECT_TRUE(reached.contains(&view()));
  press({"Shift+Tab"});
  EXPECT_EQ(window().focusWidget(), reached.back());

  const QList<QWidget*> controls = controlsOf(window());
  EXPECT_GT(controls.size(), 20);
  for (QWidget* control : controls) {
    const auto* button = qobject_cast<QAbstractButton*>(control);
    EXPECT_TRUE(reached.contains(control)) << pathOf(control);
    EXPECT_FALSE(toolTipOf(control).isEmpty()) << pathOf(control);
    EXPECT_FALSE(control->accessibleName().isEmpty() && (button == nullptr || button->text().isEmpty()))
        << pathOf(control);
  }
}

TEST_P(HabitsOfEachSolver, FitsSmallScreensWithTheViewTheLargestPart) {
  // 1366 x 768, less a desktop's bars; 1920 x 1080 at 150 %, likewise; and 1366 x 768 at 150 %.
  for (const QSize size : {QSize{1366, 700}, QSize{1280, 660}, QSize{910, 512}}) {
    SCOPED_TRACE(size.width());
    resize(size);
    EXPECT_EQ(window().size(), size);
    EXPECT_GT(view().width(), size.width() / 2);
    EXPECT_GT(view().height(), size.height() / 2);
    EXPECT_TRUE(find<QAbstractButton>("runButton")->isVisible());
    expectNothingClipped();
  }
  press({"Ctrl+G"});
  resize({910, 512});
  EXPECT_EQ(window().size(), QSize(910, 512));
}

TEST_P(HabitsOfEachSolver, EachItemOfAMenuHasALetterOfItsOwn) {
  for (QMenu* menu : window().commands().menus()) {
    press(QKeySequence::mnemonic(menu->title()));
    ASSERT_EQ(QApplication::activePopupWidget(), menu);
    QList<QKeySequence> letters{{}};
    for (const QAction* action : menu->actions()) {
      if (action->isVisible() && !action->isSeparator()) {
        EXPECT_FALSE(letters.contains(QKeySequence::mnemonic(action->text()))) << action->text().toStdString();
        letters << QKeySequence::mnemonic(action->text());
      }
    }
    QTest::keyClick(menu, Qt::Key_Escape);
    QTest::keyClick(window().windowHandle(), Qt::Key_Escape);
  }
}

TEST_F(Habits, NoTwoCommandsShareAKeyAndTheUsualOnesHaveTheUsualKeys) {
  launchTo(1);
  QMap<QKeySequence, QString> owners;
  for (const QMenu* menu : window().commands().menus()) {
    owners[QKeySequence::mnemonic(menu->title())] = menu->title();
  }
  for (const QAction* action : commands()) {
    for (const QKeySequence& keys : action->shortcuts()) {
      EXPECT_FALSE(owners.contains(keys))
          << keys.toString().toStdString() << " is also " << owners.value(keys).toStdString();
      owners[keys] = action->objectName();
    }
  }
  for (const auto& [keys, name] : {std::pair{"Ctrl+N", "new"},
                                   {"Ctrl+O", "open"},
                                   {"Ctrl+S", "save"},
                                   {"Ctrl+Shift+S", "saveAs"},
                                   {"Ctrl+Z", "undo"},
                                   {"Ctrl+Shift+Z", "redo"},
                                   {"Ctrl+Q", "quit"},
                                   {"F1", "shortcuts"},
                                   {"F11", "fullScreen"}}) {
    EXPECT_EQ(owners.value({keys}).toStdString(), name);
  }
}

TEST_F(Habits, TheSheetListsEveryShortcutAndFindsOne) {
  launchTo(1);
  withDialog([&] { press({"F1"}); },
             [&](QWidget& sheet) {
               const auto listed = [&sheet] {
                 QStringList keys;
                 for (const QLabel* cap : sheet.findChildren<QLabel*>("keys")) {
                   keys << cap->text();
                 }
                 return keys;
               };
               const QStringList all = listed();
               for (const QAction* action : commands()) {
                 for (const QKeySequence& keys : action->shortcuts()) {
                   EXPECT_TRUE(all.contains(keys.toString(QKeySequence::NativeText))) << keys.toString().toStdString();
                 }
               }
               EXPECT_TRUE(all.contains("Right drag"));
               EXPECT_LE(sheet.width(), window().width());
               QTest::keyClicks(sheet.focusWidget(), "light theme");
               EXPECT_EQ(listed().join(' ').toStdString(), "Ctrl+T");
               QTest::keyClick(&sheet, Qt::Key_Escape);
               EXPECT_FALSE(sheet.isVisible());
             });
}

TEST_F(Habits, F6GoesRoundThePanelsAndRingsTheFocus) {
  launchTo(1);
  const MainWindow::Parts& parts = window().parts();
  for (const QWidget* panel : std::initializer_list<QWidget*>{parts.timeline, parts.plot, parts.displayPanel,
                                                              &window().commands(), parts.scenePanel, &view()}) {
    press({"F6"});
    EXPECT_TRUE(panel->isAncestorOf(window().focusWidget())) << pathOf(window().focusWidget());
  }
  const QPoint edge = view().mapTo(&window(), QPoint{0, view().height() / 2});
  const auto isRinged = [&] {
    return window().grab().toImage().pixelColor(edge) == window().palette().highlight().color();
  };
  EXPECT_TRUE(isRinged());
  press({"Shift+F6"});
  EXPECT_TRUE(parts.scenePanel->isAncestorOf(window().focusWidget()));
  EXPECT_FALSE(isRinged());
}

TEST_F(Habits, TabFollowsTheLayoutThoughControlsAreMadeLater) {
  launchTo(1);
  selectItem("slab");
  selectItem("antenna");
  const QWidget* panel = window().parts().scenePanel;
  QList<int> tops;
  for (press(Qt::Key_Tab); panel->isAncestorOf(window().focusWidget()); press(Qt::Key_Tab)) {
    if (const auto* slider = qobject_cast<QSlider*>(window().focusWidget())) {
      tops << slider->mapTo(panel->findChild<QScrollArea*>()->widget(), QPoint{}).y();
    }
  }
  EXPECT_GE(tops.size(), 5);
  EXPECT_TRUE(std::ranges::is_sorted(tops));
  EXPECT_TRUE(view().hasFocus());
}

TEST_F(Habits, TheLayoutIsRememberedAndCanBeReset) {
  launchTo(1);
  resize({1200, 720});
  const MainWindow::Parts parts = window().parts();
  const QSize usual{parts.scenePanel->width(), parts.plot->height()};
  dragHandle("acrossSplitter", 1, {60, 0});
  dragHandle("downSplitter", 1, {0, -50});
  const QSize dragged{parts.scenePanel->width(), parts.plot->height()};
  EXPECT_NEAR(dragged.width(), usual.width() + 60, 2);  // The handle is held a pixel or two from its line.
  EXPECT_NEAR(dragged.height(), usual.height() + 50, 2);
  press({"Ctrl+2"});
  press({"Ctrl+G"});

  const std::unique_ptr<MainWindow> again = reopen();
  const MainWindow::Parts& now = again->parts();
  EXPECT_EQ(again->size(), QSize(1200, 720));
  EXPECT_EQ(QSize(now.scenePanel->width(), now.plot->height()), dragged);
  EXPECT_FALSE(now.displayPanel->isVisible());

  again->findChild<QAction*>("resetLayout")->trigger();
  EXPECT_EQ(QSize(now.scenePanel->width(), now.plot->height()), usual);
  EXPECT_TRUE(now.displayPanel->isVisible());
}

TEST_F(Habits, AWindowLeftOnALargerDesktopComesBackOnTheScreen) {
  launchTo(1);
  const QRect screen = window().screen()->availableGeometry();
  window().setGeometry(screen.right() - 100, 50, screen.width() + 200, 600);
  const std::unique_ptr<MainWindow> again = reopen();
  EXPECT_TRUE(screen.contains(again->geometry()));
  EXPECT_EQ(again->height(), 600);
}

TEST_F(Habits, OlderSettingsHoldAndSpoiltOnesAreIgnored) {
  std::filesystem::create_directory(folder() / "fluxarium");
  test::writeFile(folder() / "fluxarium/fluxarium.conf",
                  "[General]\ntheme=light\n[layout]\ngeometry=junk\nplotSize=-5\nscenePanelSize=2000000000\n");
  const std::unique_ptr<MainWindow> opened = open();
  EXPECT_EQ(currentTheme(), Theme::Light);
  EXPECT_TRUE(opened->screen()->availableGeometry().contains(opened->geometry()));
  EXPECT_TRUE(opened->parts().plot->isVisible());
  EXPECT_GT(opened->viewport().width(), opened->width() / 5);
}

TEST_F(Habits, EveryPartTakesTheTheme) {
  launchTo(1);
  const MainWindow::Parts& parts = window().parts();
  for (const Theme theme : {Theme::Light, Theme::Dark}) {
    press({"Ctrl+T"});
    for (QWidget* part :
         std::initializer_list<QWidget*>{&window().commands(), parts.scenePanel, parts.timeline, parts.plot,
                                         parts.displayPanel, window().commands().menu(CommandBar::Menu::File)}) {
      const int lightness = part->grab()
                                .toImage()
                                .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                .pixelColor(0, 0)
                                .lightness();
      EXPECT_TRUE(theme == Theme::Light ? lightness > 200 : lightness < 70) << pathOf(part) << " has " << lightness;
    }
  }
}

TEST_F(Habits, ANoticeCarriesButtonsAndProgress) {
  launchTo(1);
  Notices& notices = window().notices();
  int pressed = 0;
  notices.post(Topic::RunNews, Notices::Tone::Hint, "Reading", {{"Give Up", [&] { pressed = 1; }}});
  notices.setProgress(Topic::RunNews, 0.25);
  auto* button = find<QAbstractButton>("Give Up");
  notices.post(Topic::RunNews, Notices::Tone::Hint, "Still reading", {{"Give Up", [&] { pressed = 2; }}});
  const auto* bar = button->parentWidget()->findChild<QProgressBar*>();
  EXPECT_TRUE(bar->isVisible());
  EXPECT_EQ(bar->value() * 4, bar->maximum());

  click(button);
  EXPECT_EQ(pressed, 2);
  EXPECT_EQ(notice(Topic::RunNews), "");
  notices.post(Topic::RunNews, Notices::Tone::Hint, "Again");
  EXPECT_FALSE(bar->isVisible());
}

}  // namespace
}  // namespace fluxarium::gui
