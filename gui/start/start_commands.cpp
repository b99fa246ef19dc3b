#include "gui/start/start_commands.h"

#include <QMenu>

#include "compute/run/solver.h"
#include "gui/command_bar.h"
#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/start/gallery.h"
#include "gui/start/offers.h"
#include "gui/text.h"

namespace fluxarium::gui {

void addStartCommands(MainWindow& window) {
  CommandBar& bar = window.commands();
  QMenu* menu = bar.menu(CommandBar::Menu::File);
  Session* session = &window.session();
  SceneFiles* files = &window.files();
  std::vector<BuiltInScene> blanks = offeredScenes();
  std::erase_if(blanks, std::not_fn(isBlank));
  bar.add(menu, {"new", "&New Scene", "file", {"Ctrl+N"}, "A blank scene of the present kind"}, [=] {
    for (const BuiltInScene& blank : blanks) {
      if (blank.solver == session->scene()->solver) {
        files->open(toQt(blank.name));
        return;
      }
    }
  });
  QMenu* kinds = menu->addMenu("New Scene O&f");
  for (const Solver* solver : solvers()) {
    if (const auto blank = std::ranges::find(blanks, solver, &BuiltInScene::solver); blank != blanks.end()) {
      const QString name = toQt(blank->name);
      bar.add(kinds, {"new_" + name, "&" + toQt(solver->title), {}, {}, toQt(blank->description)},
              [=] { files->open(name); });
    }
  }

  const Gallery* gallery = window.parts().gallery;
  QObject::connect(gallery, &Gallery::chosen, files, [files](const QString& input) { files->open(input); });
  QObject::connect(gallery, &Gallery::browseAsked, files, [files] { files->browse(); });
  // The gallery gives way to the scene, so its line on what to try goes along. The first scene needs none.
  QObject::connect(session, &Session::opening, gallery, [&window, session] {
    if (window.isVisible()) {
      QTimer::singleShot(0, &window, [&window, session] {
        const QString line = session->file().empty() ? toQt(session->scene()->description) : QString{};
        window.notices().post(Notices::Topic::Welcome, Notices::Tone::News, line);
      });
    }
  });
}

}  // namespace fluxarium::gui
