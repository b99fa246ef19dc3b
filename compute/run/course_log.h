#pragma once

#include <deque>
#include <mutex>

#include "compute/run/runner.h"

namespace fluxarium {

/// The course of the present run. It keeps the changes that steer the run apart from those of display, and an index
/// counts only the former. Any thread may call course and marks; the rest is the worker's.
class CourseLog {
public:
  Course course() const;
  std::vector<Landmarks::Mark> marks() const;

  /// Throws InputError unless its changes are in order, and the first `made` of them are those up to `at`.
  static void requireOrder(const Course& course, Instant at, std::size_t made);
  /// Takes up `course`. Returns how many of its first `made` changes steer.
  std::size_t assign(const Course& course, std::size_t made);
  /// The reverse: how many changes of course() have been made at `step`, if `made` steering ones have.
  std::size_t madeInCourse(std::size_t made, std::int64_t step) const;

  Instant end() const { return end_; }
  std::size_t size() const { return steering_.size(); }
  const Change& operator[](std::size_t index) const { return steering_[index].change; }
  /// The largest step there is, if there is no such change.
  std::int64_t stepOf(std::size_t index) const;
  /// How many changes there are up to the last edit among the first `made`.
  std::size_t versionAfter(std::size_t made) const;
  /// As the first `made` changes left it.
  const Document& documentAfter(std::size_t made) const;
  /// Likewise; null unless it has been kept.
  ScenePtr sceneAfter(std::size_t made) const;
  std::optional<Touch> touchAfter(std::size_t made) const;
  std::deque<Change> displayFrom(std::int64_t step) const;
  /// The last step at or before `time`, if that can be told. `even` says that all steps are of one length.
  std::optional<std::int64_t> stepAt(double time, bool even) const;

  /// Appends a change that steers. `scene` is null for the pointer.
  void steer(Change change, const ScenePtr& scene);
  void display(Change change);
  /// The run has gone from one instant to the other.
  void pass(Instant from, Instant to);
  /// Ends the course at `at`, after `made` changes. Later changes of display, which stay in force, move back to there.
  void cut(Instant at, std::size_t made, const Document& present);

private:
  struct Logged {
    Change change;
    std::uint64_t serial = 0;  ///< Orders the changes of one step.
    ScenePtr scene;            ///< Kept only if it rests on files: it is several times the size of its document.

    bool operator<(const Logged& other) const;
  };

  void mark(std::size_t index);

  mutable std::mutex mutex_;  ///< Held by the worker to write, and by other threads to read.
  ScenePtr start_;
  std::vector<Logged> steering_;
  std::vector<Logged> display_;
  std::vector<Landmarks::Mark> marks_;
  Instant end_;
  std::uint64_t serial_ = 0;
  std::vector<Instant> known_;  ///< The ends of the steps that were taken singly, in order.
};

}  // namespace fluxarium
