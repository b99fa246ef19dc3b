#include "tests/compute/run/counter_solver.h"

#include <array>
#include <thread>
#include <utility>

#include "compute/scene/progress.h"

namespace fluxarium::test {
namespace {

constexpr Declaration kGain{.key = "gain", .initial = "1"};
constexpr Declaration kStart{.key = "start", .initial = "0", .takesEffect = TakesEffect::AfterRestart};
constexpr Declaration kBytes{.key = "bytes", .initial = "0", .takesEffect = TakesEffect::AfterRestart};
constexpr Declaration kFailAt{.key = "fail_at", .kind = Kind::Integer, .initial = "-1"};
constexpr Declaration kBlowUpAt{.key = "blow_up_at", .kind = Kind::Integer, .initial = "-1"};
constexpr Declaration kEndAt{.key = "end_at", .kind = Kind::Integer, .initial = "-1"};
constexpr Declaration kWaitAt{.key = "wait_at", .kind = Kind::Integer, .initial = "-1"};
constexpr Declaration kTalks{.key = "talks", .kind = Kind::Flag, .initial = "false"};
constexpr Declaration kStallAt{.key = "stall_at", .kind = Kind::Integer, .initial = "-1"};
constexpr Declaration kSmall{
    .key = "small", .kind = Kind::Flag, .initial = "false", .takesEffect = TakesEffect::AfterRestart};
constexpr Declaration kStallsAtStart{.key = "stalls_at_start", .kind = Kind::Flag, .initial = "false"};
constexpr std::array kKeys{&kGain,   &kStart, &kBytes,   &kFailAt, &kBlowUpAt,     &kEndAt,
                           &kWaitAt, &kTalks, &kStallAt, &kSmall,  &kStallsAtStart};
constexpr std::array kSections{SectionDeclaration{.name = "counter", .keys = kKeys}};

struct Settings {
  double gain;
  double start;
  double bytes;
  int failAt;
  int blowUpAt;
  int endAt;
  int waitAt;
  bool talks;
  int stallAt;
  bool small;
  bool stallsAtStart;
};

class CounterModel final : public Model {
public:
  explicit CounterModel(const Settings& settings) : settings_{settings} {}

  const Settings& settings() const { return settings_; }
  Footprint footprint(Backend /*backend*/, const StartOptions& /*options*/) const override { return {settings_.bytes}; }
  void requireExportFormat(const std::filesystem::path& /*path*/) const override { throw InputError("no exports"); }
  std::string reasonForCpu() const override { return settings_.small ? "it is small" : ""; }
  std::unique_ptr<Simulation> start(Executor& executor, const StartOptions& options) const override;

private:
  Settings settings_;
};

class Counter final : public Simulation {
public:
  Counter(Executor& executor, const Settings& settings)
      : executor_{&executor}, settings_{settings}, total_{static_cast<float>(settings.start)} {
    say("started");
  }

  std::int64_t step() const override { return step_; }
  double time() const override { return static_cast<double>(step_); }
  bool hasReached(double moment) const override { return time() >= moment; }
  double workPerStep() const override { return 1; }
  std::vector<Column> columns() const override { return {{"total", "total", ""}}; }
  std::vector<Tally> tallies() const override { return {{"pairs", "pairs of steps", step_ / 2}}; }
  std::vector<Note> takeNotes() override { return std::exchange(notes_, {}); }
  bool hasEnded() const override { return step_ == settings_.endAt; }
  void touch(const std::optional<Touch>& touch) override { touch_ = touch; }

  void advance(const Goal& goal, Samples& samples, const std::stop_token& stop) override {
    for (std::int64_t done = 0; done < goal.steps && !hasReached(goal.until) && !stop.stop_requested(); ++done) {
      if (hasEnded() || step_ == settings_.waitAt) {
        say("no input");
        return;
      }
      if (step_ == settings_.stallAt) {
        while (!stop.stop_requested()) {
          std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        return;
      }
      if (step_ == settings_.failAt) {
        say("about to break");
        throw std::runtime_error("the counter broke");
      }
      if (step_ == settings_.blowUpAt) {
        throw Instability("the counter blew up");
      }
      ++step_;
      total_ += static_cast<float>(settings_.gain + (touch_ ? touch_->radius : 0));
      samples.times.push_back(time());
      samples.values.push_back(total_);
    }
  }

  void retune(std::shared_ptr<const Model> model) override {
    settings_ = static_cast<const CounterModel&>(*model).settings();
  }

  void publish(const ViewRequest& request, FrameStorage& storage, Frame& frame) override {
    frame.domain = request.region;
    frame.inspection.resize(request.pick ? 1 : 0);
    executor_->upload(storage.acquire(sizeof total_), &total_, sizeof total_);
  }

  void exportTo(const std::filesystem::path& /*path*/) const override { throw InputError("no exports"); }

  State save() const override {
    State state;
    store(state, "step", std::vector{step_});
    store(state, "total", std::vector{total_});
    store(state, "touch", std::vector{touch_.value_or(Touch{}).radius});
    return state;
  }

  void restore(const State& state) override {
    const auto step = fetch<std::int64_t>(state, "step", 1).front();
    const auto total = fetch<float>(state, "total", 1).front();
    touch_ = Touch{.radius = fetch<double>(state, "touch", 1).front()};
    step_ = step;
    total_ = total;
  }

private:
  void say(const std::string& text) {
    if (settings_.talks) {
      notes_.push_back({text});
    }
  }

  Executor* executor_;
  Settings settings_;
  std::int64_t step_ = 0;
  float total_;
  std::optional<Touch> touch_;
  std::vector<Note> notes_;
};

std::unique_ptr<Simulation> CounterModel::start(Executor& executor, const StartOptions& /*options*/) const {
  while (settings_.stallsAtStart) {
    reportProgress("Stalling");
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return std::make_unique<Counter>(executor, settings_);
}

Reading read(Reader& reader) {
  const Section section = reader.section(kSections.front());
  const Settings settings{section.number(kGain),    section.number(kStart),      section.number(kBytes),
                          section.integer(kFailAt), section.integer(kBlowUpAt),  section.integer(kEndAt),
                          section.integer(kWaitAt), section.flag(kTalks),        section.integer(kStallAt),
                          section.flag(kSmall),     section.flag(kStallsAtStart)};
  return {.model = std::make_shared<CounterModel>(settings), .detail = {"counter.bytes", "the counters"}, .speed = 1};
}

constexpr Solver kSolver{.name = "counter",
                         .workUnit = "count",
                         .sections = [] { return std::span<const SectionDeclaration>{kSections}; },
                         .read = read};

}  // namespace

ScenePtr counterScene(const std::string& keys) {
  return Scene::read(kSolver, Document::parse("solver = 'counter'\n[counter]\n" + keys, "counter.toml"));
}

}  // namespace fluxarium::test
