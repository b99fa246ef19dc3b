#include "app/run_record.h"

#include <algorithm>

#include "app/common.h"
#include "compute/scene/units.h"

namespace fluxarium {

RunRecord::RunRecord(const Options& options, const RunPlan& plan)
    : options_{&options},
      solver_{plan.scene->solver},
      writesLate_{!options.out.empty() && isSavedRun(options.input)},
      keepsTable_{writesLate_ || !options.save.empty()},
      table_{plan.history},
      labels_{plan.labels} {}

void RunRecord::open(const std::vector<Column>& columns) {
  written_ = columns;
  stream_.emplace(options_->out / "series.csv", columns, TimeColumn{solver_->timeColumn, unitInSi(solver_->timeUnit)});
}

void RunRecord::begin() {
  if (!options_->out.empty() && !writesLate_) {
    open(table_.columns());
  }
}

void RunRecord::append(const Samples& samples) {
  if (keepsTable_) {
    table_.append(samples);
  }
  try {
    if (stream_) {
      stream_->append(samples);
    }
  } catch (...) {
    stream_.reset();
    throw;
  }
}

void RunRecord::branch(Instant at) {
  table_.dropAfter(at.step == 0 ? -std::numeric_limits<double>::infinity() : at.time);
}

void RunRecord::finishSeries(const Status& status) {
  if (writesLate_) {
    SeriesTable table = table_;
    if (status.step < status.end.step) {
      table.dropAfter(status.time);
    }
    open(table.allColumns());
    table.visit(written_, [this](const Samples& samples) { stream_->append(samples); });
  }
  if (stream_) {
    stream_->commit();
  }
}

Checkpoint RunRecord::woundBack(const Runner& runner) const {
  Course course = runner.course();
  if (!course.start) {
    throw std::runtime_error(fmt::format("{} was not written, as the run never started", options_->save.string()));
  }
  Checkpoint checkpoint{.scene = course.start, .sampled = 0};
  if (isSavedRun(options_->input) && !options_->replay) {
    checkpoint = readSavedRun(options_->input).checkpoint;
  } else {
    const std::shared_ptr<Executor> cpu = makeCpuExecutor(options_->threads);  // The GPU may be what failed.
    checkpoint.state = course.start->model->start(*cpu, {})->save();
  }
  const auto isEarlier = [&](const Change& change) { return change.at.step < checkpoint.at.step; };
  checkpoint.made = static_cast<std::size_t>(std::ranges::count_if(course.changes, isEarlier));
  const std::int64_t sampled = std::max(checkpoint.sampled.value_or(course.end.step), runner.status().step);
  checkpoint.sampled = sampled < course.end.step ? std::optional{sampled} : std::nullopt;
  checkpoint.course = std::move(course);
  return checkpoint;
}

void RunRecord::save(const Runner& runner, std::optional<Checkpoint> checkpoint, Backend backend) const {
  const bool isSound = checkpoint.has_value();
  SavedRun run{.checkpoint = isSound ? std::move(*checkpoint) : woundBack(runner), .series = table_, .labels = labels_};
  run.labels["version"] = FLUXARIUM_VERSION;
  run.labels["backend"] = backendName(backend);
  writeSavedRun(options_->save, run);
  fmt::print(stderr, "Saved the run to {}{} step {}\n", options_->save.string(),
             isSound ? ", at" : ", with all its samples and changes, but wound back to", run.checkpoint.at.step);
}

}  // namespace fluxarium
