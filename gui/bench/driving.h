#pragma once

#include <QEvent>
#include <QPointF>

#include <chrono>
#include <cstdint>

class QWidget;

// How the benchmarks work a real window.
namespace fluxarium::gui {

class Viewport;

double secondsSince(std::chrono::steady_clock::time_point start);

void idle(std::chrono::milliseconds time);

/// Until a frame of at least that revision is on screen. Throws std::runtime_error if none comes.
void awaitPicture(Viewport& view, std::uint64_t revision);

/// Of the left button.
void sendMouse(QWidget& widget, QEvent::Type type, int x);

}  // namespace fluxarium::gui
