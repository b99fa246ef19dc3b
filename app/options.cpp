#include "app/options.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "compute/saved/saved_run.h"
#include "compute/scene/input_error.h"
#include "compute/scene/units.h"
#include "compute/sweep/grid.h"

namespace fluxarium {
namespace {

using Handler = std::function<void(const std::string&)>;

std::int64_t wholeNumber(const std::string& text, std::int64_t least, std::int64_t most) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || value != std::floor(value) ||
      value < static_cast<double>(least) || value > static_cast<double>(most)) {
    throw InputError(fmt::format("expected a whole number from {} to {}", least, most));
  }
  return static_cast<std::int64_t>(value);
}

double duration(const std::string& text, bool mayBeZero) {
  const double seconds = parseQuantity(text, "s");
  if (seconds < 0 || (seconds == 0 && !mayBeZero)) {
    throw InputError(mayBeZero ? "a time cannot be negative" : "expected a time greater than zero");
  }
  return seconds;
}

/// Hands each value to `handle`, and puts the option's name in front of what that throws.
CLI::Option* addOption(CLI::App& app, const std::string& name, const std::string& type, const std::string& help,
                       Handler handle) {
  const auto each = [name, handle = std::move(handle)](const CLI::results_t& values) {
    for (const std::string& value : values) {
      try {
        if (value.empty()) {
          throw InputError("the value is empty");
        }
        handle(value);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{} {}: {}", name, value, error.what()));
      }
    }
    return true;
  };
  return app.add_option(name, each, help)->type_name(type);
}

void addDeviceOptions(CLI::App& app, Options& options) {
  addOption(
      app, "--backend", "auto|cuda|cpu", "Where to compute; auto says which it took and why", [&](const auto& text) {
        if (text != "auto" && text != "cuda" && text != "cpu") {
          throw InputError("expected auto, cuda or cpu");
        }
        options.backend = text == "auto" ? std::nullopt : std::optional{text == "cuda" ? Backend::Cuda : Backend::Cpu};
      });
  addOption(app, "--threads", "N", "CPU threads; by default OpenMP chooses",
            [&](const auto& text) { options.threads = static_cast<int>(wholeNumber(text, 1, 1024)); });
}

void addSceneOptions(CLI::App& app, Options& options) {
  const auto goal = [&options]() -> Goal& { return options.goal ? *options.goal : options.goal.emplace(); };
  addOption(app, "--set", "KEY=VALUE", "Change a scene key, as in domain.cell=5mm; repeatable", [&](const auto& text) {
    options.assignments.push_back(text);
  })->take_all();
  addOption(app, "--steps", "N", "Stop after N more steps",
            [goal](const auto& text) { goal().steps = wholeNumber(text, 0, 1'000'000'000'000'000); });
  addOption(app, "--until", "TIME", "Stop at this simulated time, as in 20ns or 730day",
            [goal](const auto& text) { goal().until = duration(text, true); });
  addOption(app, "--screenshot", "FILE", "Picture of the final state: .png or .jpg",
            [&](const auto& text) { options.screenshot = text; });
  addOption(app, "--record", "FILE", "Video of the run: .mp4, .webm, .gif, or .png for numbered pictures",
            [&](const auto& text) { options.record = text; });
  addOption(app, "--size", "WxH", "Size of pictures and videos, as in 1920x1080",
            [&](const auto& text) { options.canvas = render::Canvas::parse(text); });
  addOption(app, "--record-every", "TIME", "Simulated time a video frame; by default as the scene plays",
            [&](const auto& text) { options.recordEvery = duration(text, false); });
  addOption(app, "--fps", "N", "Frames a second of the video (30)",
            [&](const auto& text) { options.fps = static_cast<int>(wholeNumber(text, 1, 240)); });
  addOption(app, "--save", "FILE.flux", "Save the run at its end, to be resumed or replayed",
            [&](const auto& text) { options.save = text; });
  app.add_flag("--replay", options.replay, "Run a saved run again from its start, with each change at its step");
}

/// An empty `group` keeps them out of the help.
void addFileOptions(CLI::App& app, Options& options, const std::string& group) {
  addOption(app, "--out", "DIR", "Write summary.json, series.csv and a deck's ECLIPSE files there",
            [&](const auto& text) { options.out = text; })
      ->group(group);
  addOption(app, "--export", "FILE", "Write the final state, in the format that the extension names; repeatable",
            [&](const auto& text) { options.exports.emplace_back(text); })
      ->take_all()
      ->group(group);
  addOption(app, "--export-every", "TIME", "Also write each export as a series in time, which ParaView opens",
            [&](const auto& text) { options.exportEvery = duration(text, false); })
      ->group(group);
}

void addValidateOptions(CLI::App& app, Options& options) {
  addOption(app, "--detail", "coarse|full", "Which version of the water and map cases; by default full on a GPU only",
            [&](const auto& text) {
              if (text != "coarse" && text != "full") {
                throw InputError("expected coarse or full");
              }
              options.coarse = text == "coarse";
            });
  addOption(app, "--set", "KEY=VALUE", "Change a key of the water cases' scenes; repeatable", [&](const auto& text) {
    options.assignments.push_back(text);
  })->take_all();
  addOption(app, "--out", "DIR", "Write each curve there, beside the reference's, as CSV",
            [&](const auto& text) { options.out = text; });
}

void addSweepOptions(CLI::App& app, Options& options) {
  const auto vary = [&](const std::string& text) {
    sweep::parseVariation(text);
    options.variations.push_back(text);
  };
  addOption(app, "--vary", "KEY=VALUES", "A key and its values, as A,B,C or FROM:TO:COUNT; repeatable", vary)
      ->take_all()
      ->required();
  addDeviceOptions(app, options);
  addSceneOptions(app, options);
  addFileOptions(app, options, "Options");
  app.get_option("--out")->description("Write results.csv there, and a folder for each case (sweep)");
}

void addScenesOptions(CLI::App& app, Options& options) {
  CLI::Option* keys = app.add_flag("--keys", options.keys, "Print the reference of scene keys instead, as Markdown");
  CLI::Option* scan = addOption(app, "--in", "MAP", "Print a new scene instead, set in a .voxels or .bt map",
                                [&](const auto& text) { options.scan = text; });
  addOption(app, "--for", "USE", "What that scene is for: wifi, wifi-3d or flood", [&](const auto& text) {
    options.scanUse = text;
  })->needs(scan);
  scan->excludes(keys);
}

CLI::App& addVerb(CLI::App& app, Options& options, Verb verb, const std::string& name, const std::string& help) {
  return *app.add_subcommand(name, help)->callback([&options, verb] { options.verb = verb; });
}

void declare(CLI::App& app, Options& options) {
  const std::string inputHelp =
      "A scene file, the name of a built-in scene, a saved run (.flux), a screenshot (.png), an ECLIPSE deck (.DATA), "
      "an RGB-D folder or an OctoMap .bt";
  const std::string nameHelp = "Only the cases whose names begin so";
  app.set_version_flag("--version", "fluxarium " FLUXARIUM_VERSION);
  app.require_subcommand(0, 1);
  app.add_option("INPUT", options.input, inputHelp);
  addDeviceOptions(app, options);
  addSceneOptions(app, options);
  addFileOptions(app, options, "");

  CLI::App& run = addVerb(app, options, Verb::Run, "run", "Run a scene with no window; no display is needed");
  run.add_option("INPUT", options.input, inputHelp)->required();
  addDeviceOptions(run, options);
  addSceneOptions(run, options);
  addFileOptions(run, options, "Options");

  CLI::App& sweep = addVerb(app, options, Verb::Sweep, "sweep", "Run a scene for every combination of some values");
  sweep.add_option("INPUT", options.input, inputHelp)->required();
  addSweepOptions(sweep, options);

  addScenesOptions(addVerb(app, options, Verb::Scenes, "scenes", "List the built-in scenes"), options);
  addVerb(app, options, Verb::Doctor, "doctor", "Test what this machine can do");

  CLI::App& validate = addVerb(app, options, Verb::Validate, "validate", "Run the cases with known answers");
  validate.add_option("NAME", options.input, nameHelp);
  addValidateOptions(validate, options);
  addDeviceOptions(validate, options);

  CLI::App& bench = addVerb(app, options, Verb::Bench, "bench", "Measure the solvers' speed");
  bench.add_option("NAME", options.input, nameHelp);
  bench.add_flag("--json", options.json, "Print JSON");
  addDeviceOptions(bench, options);
}

void requireAgreement(const Options& options) {
  if (options.verb == Verb::Window && (!options.out.empty() || !options.exports.empty() || options.exportEvery)) {
    throw InputError("--out and --export belong to `fluxarium run INPUT`; the window takes neither");
  }
  if (options.exportEvery && options.exports.empty()) {
    throw InputError("--export-every needs a file to number, as in --export state.vtkhdf");
  }
  if (options.replay && !isSavedRun(options.input)) {
    throw InputError("--replay needs a saved run, a .flux, as its INPUT");
  }
}

}  // namespace

std::optional<Options> parseCommandLine(int argc, const char* const* argv) {
  Options options;
  CLI::App app{"Fluxarium: a workbench for GPU simulation. With no command it opens the window.", "fluxarium"};
  declare(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}\nTry `fluxarium --help`.", error.what()));
  }
  requireAgreement(options);
  return options;
}

}  // namespace fluxarium
