// Session: where scenes come from and go to.
#include "compute/run/solver.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "gui/controls/number_spec.h"
#include "gui/files/resumption.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

Edit detailEdit(const Scene& scene, double factor) {
  const Parameter& length = *scene.find(scene.detail.key);
  return {length.key, writtenValue(length.value.number() / factor, length)};
}

/// A built-in scene starts in finer detail on a GPU.
Input refined(Input input, Backend backend) {
  const Scene& scene = *input.asRead;
  const bool isBuiltIn = input.source.file.empty() && input.source.autosave.empty();
  if (isBuiltIn && backend == Backend::Cuda && !scene.document.isEdited(scene.detail.key)) {
    try {
      input.toRun = scene.with({detailEdit(scene, scene.detail.gpuFactor)});
    } catch (const InputError&) {
      // What was set on the command line holds only at the scene's own detail.
    }
  }
  return input;
}

QString readingMessage(const std::filesystem::path& file) {
  return file.empty() ? "Preparing the scene…" : "Reading " + fromPath(file) + "…";
}

}  // namespace

void Session::open(const ScenePtr& scene, const std::filesystem::path& file) {
  open(inputOf(scene, file));
}

void Session::open(const Input& input) {
  loader_.cancel();
  start(refined(input, runner_.executor().backend()));
}

void Session::open(const std::string& name) {
  read([name] { return readInput(name); }, isBuiltInScene(name) ? std::string{} : name);
}

void Session::reload() {
  if (!file().empty()) {
    open(file().string());
    return;
  }
  // What was recovered has no other copy, so its edits are still unsaved.
  const ScenePtr& scene = current_.origin->asOpened();
  read([input = Input{scene, scene, source()}] { return input; }, {});
}

void Session::read(const std::function<Input()>& job, const std::filesystem::path& file) {
  slowEdits_.clear();
  loader_.start(
      readingMessage(file), [job, backend = runner_.executor().backend()] { return refined(job(), backend); },
      [this](const Input& input) { start(input); });
}

void Session::start(const Input& input) {
  emit opening();
  unlimited_ = false;
  broken_ = false;
  atEnd_ = false;
  stepsBackOwed_ = 0;
  const auto origin = std::make_shared<SceneOrigin>(input);
  if (!input.run) {
    runner_.load(input.toRun);
    adopt({input.toRun, origin, input.toRun});
    return;
  }
  unstable_ = false;
  goal_.reset();
  pause();
  Checkpoint& checkpoint = input.run->saved.checkpoint;
  resumptions_.push_back({input.asRead, input.run->replays ? 0 : checkpoint.at.step, input.run});
  if (input.run->replays) {
    runner_.replay(std::move(checkpoint.course));
  } else {
    runner_.resume(std::move(checkpoint));
    runner_.touch(std::nullopt);  // It may have been saved in the middle of a drag.
  }
  adopt({input.asRead, origin, input.asRead});
  if (input.toRun != input.asRead) {
    replace(input.toRun);
  }
}

void Session::rereadFile(const std::function<void(bool)>& done) {
  slowEdits_.clear();
  const ScenePtr latest = latestVersion();
  // Edits that are to be discarded must not be laid over the file again.
  const ScenePtr edited = hasEditsToLose() ? current_.origin->asOpened() : latest;
  loader_.start(
      readingMessage(file()), [known = source(), edited] { return rereadInput(known, *edited); },
      [this, latest, done](const Input& input) {
        if (latestVersion() != latest && hasEditsToLose()) {
          done(false);
          return;
        }
        if (input.toRun->solver == scene()->solver) {
          *current_.origin = SceneOrigin{input};
          send(input.toRun);
        } else {
          start(input);
        }
        done(true);
      });
}

void Session::rereadInputs(const std::function<void()>& done) {
  slowEdits_.clear();
  const ScenePtr before = scene();
  loader_.start(
      readingMessage({}),
      [before] {
        return Input{before, before->with({})};
      },
      [this, before, done](const Input& input) {
        if (scene() == before) {  // If not, an edit has read them.
          replace(input.toRun);
          done();
        }
      });
}

void Session::cancelLoad() {
  if (loader_.isBusy()) {
    loader_.cancel();
  } else if (!status_.stage.empty()) {
    runner_.cancelStart();
  }
}

void Session::saveAs(const std::filesystem::path& file) {
  current_.origin->save(scene(), file);
  current_.latest = scene();
  emit changed();
}

std::function<void()> Session::keeper() {
  return [this, version = current_] {
    version.origin->keep(version.latest);
    emit changed();
  };
}

void Session::exportTo(const std::filesystem::path& path) {
  // The runner is a member, so the worker ends before this object does.
  runner_.inspect([this, path](Simulation& simulation) {
    auto outcome = &Session::exported;
    QString message = "Exported step " + groupDigits(simulation.step()) + " to " + fromPath(path);
    try {
      simulation.exportTo(path);
    } catch (const std::exception& error) {
      outcome = &Session::exportFailed;
      message = "Nothing was exported: " + toQt(error.what());
    }
    QMetaObject::invokeMethod(
        this, [this, outcome, message] { (this->*outcome)(message); }, Qt::QueuedConnection);
  });
}

std::optional<double> Session::detail() const {
  const Parameter* opened = current_.origin->asOpened()->find(scene()->detail.key);
  const Parameter* now = scene()->find(scene()->detail.key);
  if (opened == nullptr || now == nullptr || !now->shown || now->declaration->kind != Kind::Number) {
    return std::nullopt;
  }
  return opened->value.number() / now->value.number();
}

void Session::setDetail(double factor) {
  edit({detailEdit(*current_.origin->asOpened(), factor)});
}

}  // namespace fluxarium::gui
