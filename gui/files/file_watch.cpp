#include "gui/files/file_watch.h"

#include <QApplication>

#include <algorithm>
#include <utility>

#include "compute/saved/saved_run.h"
#include "gui/notices.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

using Tone = Notices::Tone;
using Topic = Notices::Topic;

/// A file counts once it has looked the same twice, so that none is read half written.
constexpr std::chrono::milliseconds kInterval{200};

}  // namespace

FileWatch::FileWatch(Session& session, Notices& notices) : QObject{&notices}, session_{&session}, notices_{&notices} {
  connect(&timer_, &QTimer::timeout, this, &FileWatch::look);
  connect(&session, &Session::opening, this, [this] {
    reloading_ = false;
    notices_->dismiss(Topic::OutsideEdit);
  });
  // A map may be exported over the file that it came from.
  connect(&session, &Session::exported, this, [this] {
    if (!session_->fileChangedOutside()) {
      handled_ = stamps();
    }
  });
  timer_.start(kInterval);
}

std::vector<FileStamp> FileWatch::inputs() const {
  // A saved run belongs to its inputs as they were.
  return isSavedRun(session_->file()) ? std::vector<FileStamp>{} : session_->scene()->files;
}

std::vector<FileStamp> FileWatch::stamps() const {
  std::vector<FileStamp> now;
  if (session_->hasSceneFile()) {
    now.push_back(stampOf(session_->file()));
  }
  for (const FileStamp& input : inputs()) {
    now.push_back(stampOf(input.path));
  }
  return now;
}

void FileWatch::look() {
  if (!session_->scene() || session_->loader().isBusy() || QApplication::activeModalWidget() != nullptr) {
    return;
  }
  const std::vector<FileStamp> now = stamps();
  if (std::exchange(settling_, now) != now || std::exchange(handled_, now) == now) {
    return;
  }
  const std::vector<FileStamp> read = inputs();
  const auto stale = std::ranges::find_if(read, [](const FileStamp& input) { return stampOf(input.path) != input; });
  if (session_->fileChangedOutside()) {
    session_->hasEditsToLose() ? offerChoice() : reload();
  } else if (stale != read.end()) {
    reloading_ = true;
    session_->rereadInputs([this, file = stale->path] { tell(file); });
  } else if (std::exchange(reloading_, false)) {
    notices_->dismiss(Topic::SceneError);  // The broken edit has been taken back.
  } else {
    notices_->dismiss(Topic::OutsideEdit);
  }
}

void FileWatch::offerChoice() {
  notices_->post(Topic::OutsideEdit, Tone::Warning,
                 fromPath(session_->file().filename()) +
                     " has been changed by another program, and you have unsaved edits, which Reload discards.",
                 {{"Reload", [this] { reload(); }}, {"Keep Mine", [] {}}});
}

void FileWatch::reload() {
  reloading_ = true;
  notices_->dismiss(Topic::OutsideEdit);
  session_->rereadFile([this](bool taken) { taken ? tell(session_->file()) : offerChoice(); });
}

void FileWatch::tell(const std::filesystem::path& file) {
  reloading_ = false;
  notices_->post(Topic::Output, Tone::News, "Reloaded " + fromPath(file.filename()) + ", which has changed.");
}

}  // namespace fluxarium::gui
