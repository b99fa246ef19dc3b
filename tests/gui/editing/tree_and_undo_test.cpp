#include <QApplication>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>

#include "tests/gui/editing/editing_test.h"

namespace fluxarium::gui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kFrequency = "source.antenna.frequency";

using Undo = EditingTest;

class Tree : public EditingTest {
protected:
  std::vector<std::string> rowsUnder(const QString& heading) {
    const QTreeWidgetItem* group = tree().findItems(heading, Qt::MatchExactly).at(0);
    std::vector<std::string> names;
    for (int index = 0; index < group->childCount(); ++index) {
      if (!group->child(index)->isHidden()) {
        names.push_back(group->child(index)->text(0).toStdString());
      }
    }
    return names;
  }

  void rename(const QString& name) {
    press(Qt::Key_F2);
    auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget());
    ASSERT_NE(field, nullptr);
    QTest::keyClicks(field, name);
    QTest::keyClick(field, Qt::Key_Return);
  }
};

TEST_F(Undo, EachDragOfASliderIsOneEntry) {
  launchTo(10);
  EXPECT_FALSE(action("undo").isEnabled() || action("redo").isEnabled());
  const std::uint64_t run = frame().runNumber;
  dragAndRelease(kFrequency, 0.2);
  const Value first = valueOf(kFrequency);
  dragAndRelease(kFrequency, 0.6);
  const Value second = valueOf(kFrequency);
  ASSERT_NE(first, second);
  EXPECT_EQ(undoText(), "Undo Change frequency of antenna");

  press({"Ctrl+Z"});
  EXPECT_EQ(valueOf(kFrequency), first);
  press({"Ctrl+Z"});
  EXPECT_EQ(find<QLineEdit>(kFrequency)->text().toStdString(), "1.5 GHz");
  EXPECT_FALSE(action("undo").isEnabled() || window().isWindowModified());
  press({"Ctrl+Shift+Z"});
  press({"Ctrl+Y"});
  EXPECT_EQ(valueOf(kFrequency), second);
  EXPECT_FALSE(action("redo").isEnabled());
  press(Qt::Key_Period);
  waitUntilPausedAt(11);
  EXPECT_EQ(frame().runNumber, run);
}

TEST_F(Undo, ARefusedEditLeavesNoEntryAndKeepsWhatCanBeRedone) {
  launchTo(10);
  type(kFrequency, "1");
  press({"Ctrl+Z"});
  type(kFrequency, "400 GHz");
  ASSERT_THAT(notice(Topic::SceneError), HasSubstr(kFrequency));
  selectItem("Domain");
  type("domain.cell", "10 um");  // Only the runner can tell that this is too much.
  waitForNotice(Topic::SceneError, "memory");

  EXPECT_FALSE(action("undo").isEnabled());
  EXPECT_EQ(redoText(), "Redo Change frequency of antenna");
  press({"Ctrl+Y"});
  EXPECT_EQ(valueOf(kFrequency).number(), 1e9);
  EXPECT_FALSE(action("redo").isEnabled());
}

TEST_F(Undo, AFieldUndoesItsOwnTypingFirst) {
  launchTo(10);
  type(kFrequency, "1");
  type(kFrequency, "7", false);
  auto* field = find<QLineEdit>(kFrequency);
  ASSERT_TRUE(field->hasFocus());
  while (field->isUndoAvailable()) {
    press({"Ctrl+Z"});
    ASSERT_EQ(valueOf(kFrequency).number(), 1e9);
  }
  EXPECT_EQ(field->text().toStdString(), "1 GHz");
  press({"Ctrl+Z"});
  EXPECT_EQ(field->text().toStdString(), "1.5 GHz");
  view().setFocus();
  EXPECT_EQ(valueOf(kFrequency).number(), 1.5e9);
}

TEST_F(Undo, AnotherSceneStartsWithNothingToUndoButAFaultyOneLosesNothing) {
  launchTo(10);
  type(kFrequency, "1");
  test::writeFile(folder() / "huge.toml",
                  "solver = \"fdtd\"\n[domain]\nmin = [0, 0]\nmax = [2, 2]\ncell = \"10 um\"\n");
  session().open((folder() / "huge.toml").string());
  waitForNotice(Topic::SceneError, "memory");
  EXPECT_EQ(undoText(), "Undo Change frequency of antenna");

  session().open(sceneFile().string());
  waitForScene();
  EXPECT_FALSE(action("undo").isEnabled() || action("redo").isEnabled());
}

TEST_F(Tree, ItSharesItsSelectionWithTheViewAndIsWalkedByKeys) {
  launchTo(10);
  EXPECT_THAT(rowsUnder("Sources"), ElementsAre("antenna"));
  EXPECT_FALSE(action("delete").isEnabled()) << "nothing has been selected";
  selectItem("slab");
  EXPECT_FALSE(figure().selected.empty() || figure().grips.empty());

  clickView(at(1.6, 1.2));
  ASSERT_EQ(tree().selectedItems().size(), 1);
  EXPECT_EQ(tree().selectedItems().front()->text(0).toStdString(), "receiver");
  clickView(at(0.5, 0.5));
  EXPECT_TRUE(tree().selectedItems().isEmpty() && figure().selected.empty());
  EXPECT_TRUE(find<QWidget>("probe.receiver.at")->isVisible()) << "its controls stay";

  selectItem("receiver");
  press(Qt::Key_Up);
  press(Qt::Key_Left);
  EXPECT_FALSE(tree().findItems("Probes", Qt::MatchExactly).at(0)->isExpanded());
  press(Qt::Key_Up);
  EXPECT_EQ(selected(), "source.antenna");
  press(Qt::Key_Escape);
  EXPECT_EQ(selected(), "");
}

TEST_F(Tree, ItemsAreRenamedDuplicatedAndDeleted) {
  launchTo(10);
  const std::string original = session().scene()->text();
  selectItem("slab");
  rename("a.b");
  waitForNotice(Topic::SceneError, "name");
  EXPECT_THAT(rowsUnder("Objects"), ElementsAre("slab"));
  rename("wall");
  waitFor("the new name", [&] { return selected() == "object.wall"; });
  press({"Ctrl+D"});
  EXPECT_THAT(rowsUnder("Objects"), ElementsAre("wall", "wall1"));
  EXPECT_EQ(selected(), "object.wall1");
  press(Qt::Key_Delete);
  EXPECT_THAT(rowsUnder("Objects"), ElementsAre("wall"));

  selectItem("wall");
  QContextMenuEvent wanted{QContextMenuEvent::Keyboard, {5, 5}, tree().mapToGlobal(QPoint{5, 5})};
  QApplication::sendEvent(&tree(), &wanted);
  chooseInMenu("itemMenu", "Delete");
  EXPECT_FALSE(has("object.wall.min"));

  for (const char* name : {"Delete wall", "Delete wall1", "Duplicate wall", "Rename slab"}) {
    EXPECT_EQ(undoText(), std::string{"Undo "} + name);
    press({"Ctrl+Z"});
  }
  EXPECT_EQ(session().scene()->text(), original);
}

TEST_F(Tree, ALongOneIsNarrowedByNameAndLeavesRoomForTheControls) {
  std::string text = waveScene();
  for (int index = 10; index < 40; ++index) {
    text += "[[probe]]\nname = \"p" + std::to_string(index) + "\"\nat = [0.5, 0.5]\n";
  }
  test::writeFile(sceneFile(), text);
  launchTo(1);
  EXPECT_LT(tree().height(), window().parts().scenePanel->height() / 2);
  type("search", "9");
  EXPECT_THAT(rowsUnder("Probes"), ElementsAre("p19", "p29", "p39"));
  EXPECT_TRUE(tree().findItems("Objects", Qt::MatchExactly).at(0)->isHidden());
  press(Qt::Key_Down);
  EXPECT_EQ(selected(), "probe.p29");
  clickView(at(1.2, 1.2));
  EXPECT_EQ(rowsUnder("Probes").size(), 31) << "what is selected must show";
}

}  // namespace
}  // namespace fluxarium::gui
