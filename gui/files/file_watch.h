#pragma once

#include <QObject>
#include <QTimer>

#include <vector>

#include "compute/scene/file_stamp.h"

namespace fluxarium::gui {

class Notices;
class Session;

/// Reads the scene again when another program has changed its file, or one that it depends on. It compares stamps by
/// name, so that saving by rename, links and network drives need no care of their own.
class FileWatch : public QObject {
public:
  /// It belongs to `notices`.
  FileWatch(Session& session, Notices& notices);

private:
  /// Those that the scene reads, besides its own text, as they were then.
  std::vector<FileStamp> inputs() const;
  std::vector<FileStamp> stamps() const;
  void look();
  void offerChoice();
  void reload();
  void tell(const std::filesystem::path& file);

  Session* session_;
  Notices* notices_;
  std::vector<FileStamp> handled_;
  std::vector<FileStamp> settling_;
  bool reloading_ = false;  ///< A changed file has been read, and has not yet been found right.
  QTimer timer_;
};

}  // namespace fluxarium::gui
