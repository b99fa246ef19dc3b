#pragma once

#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <QAction>
#include <QMenu>
#include <QTreeWidget>

#include "gui/editing/editor.h"
#include "gui/editing/handles.h"
#include "gui/editing/scene_panel.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {

class EditingTest : public WindowTest {
protected:
  Editor& editor() { return window().parts().scenePanel->editor(); }
  QAction& action(const QString& name) { return *window().findChild<QAction*>(name); }
  QTreeWidget& tree() { return *find<QTreeWidget>("items"); }
  bool has(const std::string& key) { return session().scene()->find(key) != nullptr; }
  std::string selected() { return editor().selected().value_or(SceneItem{}).path(); }
  std::string undoText() { return action("undo").text().remove('&').toStdString(); }
  std::string redoText() { return action("redo").text().remove('&').toStdString(); }

  /// "handles" while selecting, "sketch" while adding.
  const Handles::Figure& figure(const QString& name = "handles") {
    return dynamic_cast<Handles&>(*find<QWidget>(name)).figure();
  }

  glm::dvec3 pointOf(const std::string& key) {
    const Value::List& list = valueOf(key).list();
    return {list.at(0).number(), list.at(1).number(), list.size() > 2 ? list[2].number() : 0};
  }

  QPoint at(glm::dvec3 point) {
    waitFor("the camera", [this] { return view().camera().inSpace().isSettled(); });
    return view().positionOf(point).value().toPoint();
  }
  QPoint at(double x, double y) { return at({x, y, 0}); }

  void clickView(QPoint position) {
    mouseMove(&view(), position);
    mouseDown(&view(), position);
    mouseUp(&view(), position);
    waitForScene();
  }

  /// Without letting go.
  void hold(QPoint from, QPoint to) {
    mouseMove(&view(), from);
    mouseDown(&view(), from);
    for (int part = 1; part <= 4; ++part) {
      mouseMove(&view(), from + (to - from) * (part / 4.0));
    }
  }

  void drag(QPoint from, QPoint to) {
    hold(from, to);
    mouseUp(&view(), to);
    waitForScene();
  }

  /// Goes down the open menu with the keys.
  void chooseInMenu(const QString& name, const QString& text) {
    auto* menu = find<QMenu>(name);
    ASSERT_TRUE(menu->isVisible());
    const auto isThere = [&] { return menu->activeAction() != nullptr && menu->activeAction()->iconText() == text; };
    for (qsizetype left = menu->actions().size(); left > 0 && !isThere(); --left) {
      QTest::keyClick(menu, Qt::Key_Down);
    }
    ASSERT_TRUE(isThere()) << text.toStdString();
    QTest::keyClick(menu, Qt::Key_Return);
    waitForScene();
  }

  void takeUp(const QString& addable) {
    press(Qt::Key_A);
    chooseInMenu("addables", addable);
  }
};

}  // namespace fluxarium::gui
