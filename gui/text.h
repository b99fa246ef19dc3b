#pragma once

#include <QFile>
#include <QString>

#include <filesystem>
#include <string_view>

namespace fluxarium::gui {

inline QString toQt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString fromPath(const std::filesystem::path& path) {
  return QFile::decodeName(path.c_str());
}

inline std::filesystem::path toPath(const QString& text) {
  return QFile::encodeName(text).toStdString();
}

/// "74 400", with a narrow space that does not break.
inline QString groupDigits(qint64 count) {
  QString digits = QString::number(count);
  for (qsizetype at = digits.size() - 3; at > 0; at -= 3) {
    digits.insert(at, QChar{0x202F});
  }
  return digits;
}

}  // namespace fluxarium::gui
