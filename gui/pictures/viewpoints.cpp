#include "gui/pictures/viewpoints.h"

#include "gui/flight.h"
#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/pictures/captures.h"
#include "gui/text.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

std::string pathOf(const Viewpoint& viewpoint) {
  return joinPath(kViewpointSection.name, viewpoint.name);
}

}  // namespace

Viewpoints::Viewpoints(MainWindow& window) : QObject{&window.viewport()}, window_{&window} {
  connect(&window.session(), &Session::opening, this, &Viewpoints::expectScene);
  // Queued, so as to come after the window has fitted the view to a new domain.
  connect(&window.viewport(), &Viewport::frameChanged, this, &Viewpoints::meetScene, Qt::QueuedConnection);
}

const PictureSettings& Viewpoints::picture() const {
  return *window_->session().scene()->picture;
}

void Viewpoints::expectScene() {
  const Frame* frame = window_->viewport().frame();
  lastRun_ = frame != nullptr ? std::optional{frame->runNumber} : std::nullopt;
  awaitsScene_ = true;
  window_->captures().setCameraPlaced(false);
}

void Viewpoints::meetScene() {
  const Frame* frame = window_->viewport().frame();
  if (!awaitsScene_ || frame == nullptr || frame->runNumber == lastRun_) {
    return;
  }
  awaitsScene_ = false;
  window_->captures().setCameraPlaced(true);
  if (const Viewpoint* viewpoint = picture().find(picture().viewpoint)) {
    moveView(*viewpoint);
  }
}

void Viewpoints::moveView(const Viewpoint& viewpoint) {
  render::Camera camera = window_->viewport().camera();
  camera.goTo(viewpoint);
  window_->viewport().setCamera(camera);
}

void Viewpoints::goTo(const Viewpoint& viewpoint) {
  if (window_->flight().isActive()) {
    window_->flight().stop();
  }
  moveView(viewpoint);
  if (window_->session().scene()->view.follow) {
    window_->session().edit({{"view.follow", Value{false}}});
  }
}

void Viewpoints::saveView() {
  const std::size_t place = picture().viewpoints.size() + 1;
  std::string name;
  for (std::size_t number = place; name.empty() || picture().find(name) != nullptr; ++number) {
    name = "view " + std::to_string(number);
  }
  replace({.name = name});
  if (picture().find(name) != nullptr) {
    const QString key = place <= 9 ? QStringLiteral(" Alt+%1 comes back to it.").arg(place) : QString{};
    window_->notices().post(Notices::Topic::Output, Notices::Tone::News,
                            "The scene has a new viewpoint, “" + toQt(name) + "”." + key);
  }
}

void Viewpoints::replace(const Viewpoint& viewpoint) {
  const Viewport& view = window_->viewport();
  if (view.frame() == nullptr || awaitsScene_) {
    window_->session().complain("There is no view to save until the scene has given a picture.");
    return;
  }
  render::Camera camera = view.camera();
  camera.inSpace().follow(*view.frame(), view.canvas());
  Viewpoint now = camera.viewpoint(*view.frame());
  now.name = viewpoint.name;
  now.time = viewpoint.time;
  window_->session().edit(editsFor(now, *window_->session().scene()));
}

void Viewpoints::rename(const Viewpoint& viewpoint, const std::string& name) {
  std::vector<Edit> edits{{pathOf(viewpoint) + ".name", Value{name}}};
  if (picture().viewpoint == viewpoint.name) {
    edits.push_back({"picture.viewpoint", Value{name}});
  }
  window_->session().edit(edits);
}

void Viewpoints::setTime(Viewpoint viewpoint, std::optional<double> time) {
  viewpoint.time = time;
  std::vector<Edit> edits = editsFor(viewpoint, *window_->session().scene());
  std::erase_if(edits, [](const Edit& edit) { return !edit.key.ends_with(".time"); });
  window_->session().edit(edits);
}

void Viewpoints::remove(const Viewpoint& viewpoint) {
  std::vector<Edit> edits{{pathOf(viewpoint), std::nullopt}};
  if (picture().viewpoint == viewpoint.name) {
    edits.push_back({"picture.viewpoint", std::nullopt});
  }
  window_->session().edit(edits);
}

void Viewpoints::openOn(const std::string& name) {
  window_->session().edit({{"picture.viewpoint", name.empty() ? std::nullopt : std::optional{Value{name}}}});
}

}  // namespace fluxarium::gui
