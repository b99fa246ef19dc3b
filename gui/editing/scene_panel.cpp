#include "gui/editing/scene_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QToolButton>

#include <algorithm>
#include <utility>

#include "compute/scene/entry.h"
#include "gui/controls/number_control.h"
#include "gui/controls/parameter_form.h"
#include "gui/editing/editor.h"
#include "gui/panel_layout.h"
#include "gui/session.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

/// "motion" for motion.period; nothing for a key at the top of its item, or below another parameter.
QString groupOf(const Parameter& parameter, const Scene& scene) {
  return scene.find(parentOf(parameter.key)) == nullptr ? toQt(parentOf(parameter.declaration->key)) : QString{};
}

}  // namespace

ScenePanel::ScenePanel(Session& session)
    : session_{&session},
      editor_{new Editor{session, *this}},
      tree_{new ItemTree{*editor_}},
      splitter_{new QSplitter{Qt::Vertical}},
      heading_{makeHeading({})},
      drop_{makeTextButton("dropItem")},
      form_{new ParameterForm},
      hint_{makeQuietLabel("This item has no controls. Edit it in the scene's file.")} {
  hint_->setObjectName("noControls");
  hint_->setWordWrap(true);
  heading_->setMinimumWidth(1);
  drop_->setMaximumHeight(heading_->sizeHint().height() + 6);
  auto* top = new QHBoxLayout;
  top->addWidget(heading_, 1);
  top->addWidget(drop_);

  auto* inspector = new QWidget;
  splitter_->setChildrenCollapsible(false);
  splitter_->addWidget(tree_);
  splitter_->addWidget(inspector);
  splitter_->setStretchFactor(1, 1);
  makePanelLayout(*this).addWidget(splitter_);
  QVBoxLayout* column = addScrollingColumn(makePanelLayout(*inspector));
  column->addLayout(top);
  column->addWidget(form_);
  column->addWidget(hint_);
  column->addStretch();

  connect(splitter_, &QSplitter::splitterMoved, this, [this] { isSharedByHand_ = true; });
  connect(tree_, &ItemTree::rowsChanged, this, &ScenePanel::shareHeight);
  connect(tree_, &ItemTree::currentChanged, this, [this] {
    showSelection();
    emit turnedTo(toQt(tree_->current().value_or(SceneItem{}).name));
  });
  connect(drop_, &QToolButton::clicked, this, &ScenePanel::dropItem);
  connect(form_, &ParameterForm::proposed, this, [this](const Edit& edit) { session_->edit({edit}); });
  connect(form_, &ParameterForm::unreadable, &session, &Session::complain);
  connect(&session, &Session::opening, this, [this] { sceneIsNew_ = true; });
  connect(editor_, &Editor::changed, this, [this] {
    tree_->showScene(std::exchange(sceneIsNew_, false));
    showSelection();
  });
}

void ScenePanel::select(const QString& section, const QString& name) {
  editor_->select(SceneItem{section.toStdString(), name.toStdString()});
}

void ScenePanel::follow(const std::shared_ptr<const FollowedValues>& values) {
  if (std::exchange(followed_, values) != values) {
    showSelection();
  }
}

void ScenePanel::showParameters(std::vector<Parameter> parameters, const QStringList& groups) {
  for (Parameter& parameter : parameters) {
    if (!followed_ || parameter.follows.empty() || !followed_->contains(parameter.key)) {
      continue;
    }
    const Followed& now = followed_->at(parameter.key);
    parameter.follows = now.follows;
    if (!parameter.isOverridden) {
      parameter.value = now.follows == kFollowsNoLimit ? Value{parameter.slider.at(0).max} : now.value;
    }
  }
  form_->setParameters(std::move(parameters), groups);
}

void ScenePanel::resizeEvent(QResizeEvent* /*event*/) {
  shareHeight();
}

void ScenePanel::shareHeight() {
  if (!isSharedByHand_) {
    const int above = tree_->heightWithin(height() * 9 / 20);
    splitter_->setSizes({above, std::max(1, height() - above - splitter_->handleWidth())});
  }
}

void ScenePanel::dropItem() {
  const std::optional<SceneItem> item = tree_->current();
  if (editor_->isLoose(item)) {
    editor_->remove(*item);
  } else if (item) {
    session_->edit({{item->path(), std::nullopt}});
  }
}

void ScenePanel::showSelection() {
  const std::optional<SceneItem> item = tree_->current();
  if (item && *item != SceneItem{}) {
    showItem(*item);
    return;
  }
  drop_->hide();
  showFeatured();
}

void ScenePanel::showFeatured() {
  const Scene& scene = *session_->scene();
  std::vector<Parameter> parameters;
  std::ranges::copy_if(scene.parameters, std::back_inserter(parameters),
                       [&](const Parameter& parameter) { return isGathered(parameter, scene); });
  const auto headingOf = [&](const Parameter& parameter) {
    const QString group = groupOf(parameter, scene);
    if (parameter.item.empty() && group.isEmpty()) {
      return QString{};
    }
    return toQt(parameter.item.empty() ? parameter.section : parameter.item) + (group.isEmpty() ? "" : " · " + group);
  };
  // What drives this scene in particular comes before what every scene has.
  std::ranges::stable_partition(parameters, [&](const Parameter& each) { return !headingOf(each).isEmpty(); });
  QStringList groups;
  for (const Parameter& parameter : parameters) {
    groups << (headingOf(parameter).isEmpty() ? "whole scene" : headingOf(parameter));
  }
  heading_->hide();
  hint_->hide();
  showParameters(std::move(parameters), groups);
}

void ScenePanel::showItem(const SceneItem& item) {
  const Scene& scene = *session_->scene();
  std::vector<Parameter> parameters;
  std::ranges::copy_if(scene.parameters, std::back_inserter(parameters), [&](const Parameter& parameter) {
    return belongsToAnItem(parameter) && item.name == parameter.item && item.section == parameter.section;
  });
  const bool removable = editor_->isLoose(item);
  const bool implied = std::ranges::any_of(parameters, &Parameter::isImplied);
  if (std::ranges::any_of(parameters, comesAndGoes)) {
    std::ranges::stable_partition(parameters, [&](const Parameter& each) { return isFeatured(each, scene); });
  }
  drop_->setText(removable ? "Delete" : "Release all");
  drop_->setIcon(icon(removable ? "remove" : "release"));
  drop_->setToolTip(removable ? "Take it out of the scene" : "Release everything that overrides it");
  drop_->setVisible(removable || implied);
  drop_->setEnabled(removable || std::ranges::any_of(parameters, &Parameter::isOverridden));
  std::ranges::stable_sort(parameters, {}, [&](const Parameter& parameter) { return groupOf(parameter, scene); });
  QStringList groups;
  for (const Parameter& parameter : parameters) {
    groups << groupOf(parameter, scene);
  }
  heading_->setText(nameOfSection(item.section, scene) + (item.name.empty() ? "" : " · " + toQt(item.name)));
  heading_->show();
  hint_->setVisible(parameters.empty());
  showParameters(std::move(parameters), groups);
}

}  // namespace fluxarium::gui
