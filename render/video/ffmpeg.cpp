#include "render/video/ffmpeg.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <iterator>
#include <sstream>

#include "render/diagnostics.h"

namespace fluxarium::render {
namespace {

constexpr std::array<VideoFormat, 3> kFormats{{
    {.extension = ".mp4",
     .muxer = "mp4",
     .encoder = "libx264",
     .options =
         "-preset veryfast -tune zerolatency -crf 17 -g 60 -movflags +empty_moov+default_base_moof+frag_every_frame",
     .isFragmented = true},
    {.extension = ".webm",
     .muxer = "webm",
     .encoder = "libvpx-vp9",
     .options = "-deadline realtime -cpu-used 6 -row-mt 1 -lag-in-frames 0 -crf 22 -b:v 0 -g 60 -cluster_time_limit 1"},
    // A GIF counts in hundredths of a second, and browsers slow down a delay of less than two.
    {.extension = ".gif",
     .muxer = "gif",
     .encoder = "gif",
     .options = "-gifflags 0 -loop 0",
     .hasPalette = true,
     .mostFps = 50},
}};

void appendWords(std::vector<std::string>& words, std::string_view text) {
  std::istringstream stream{std::string{text}};
  words.insert(words.end(), std::istream_iterator<std::string>{stream}, {});
}

/// Without the protocol, ffmpeg would read "-a.mp4" as an option and "a:b.mp4" as an address.
std::string fileUrl(const std::filesystem::path& path) {
  return "file:" + std::filesystem::absolute(path).string();
}

/// 4:2:0 needs even sides, so an odd one repeats its last pixels. The filters are slow even with nothing to add.
std::string evenSidesFilter(int width, int height) {
  const int right = width % 2;
  const int bottom = height % 2;
  if (right == 0 && bottom == 0) {
    return {};
  }
  return fmt::format("pad={}:{},fillborders=right={}:bottom={}:mode=smear,", width + right, height + bottom, right,
                     bottom);
}

std::string ask(const std::filesystem::path& ffmpeg, const char* question) {
  Process::Outcome outcome = Process{ffmpeg, {"-hide_banner", question}}.finish();
  if (!outcome.failure.empty()) {
    throw std::runtime_error(ffmpegFailure(outcome));
  }
  return std::move(outcome.output);
}

}  // namespace

std::span<const VideoFormat> videoFormats() {
  return kFormats;
}

std::vector<std::string> encodingArguments(const VideoFormat& format, int width, int height, double fps,
                                           const std::filesystem::path& file) {
  std::vector<std::string> words;
  appendWords(
      words,
      fmt::format("-v error -y -f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -probesize 32 -i pipe:0",
                  std::endian::native == std::endian::little ? "bgra" : "argb", width, height, fps));
  if (format.hasPalette) {
    // One palette for the whole video would hold every frame back until the last.
    appendWords(words,
                "-vf split[a][b];[a]palettegen=stats_mode=single:reserve_transparent=0[p];"
                "[b][p]paletteuse=new=1:dither=none");
    appendWords(words, fmt::format("-final_delay {:.0f}", 100 / fps));
  } else {
    appendWords(words,
                fmt::format("-vf {}scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p",
                            evenSidesFilter(width, height)));
    appendWords(words, "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv");
  }
  appendWords(words, fmt::format("-c:v {} {} -flush_packets 1 -f {}", format.encoder, format.options, format.muxer));
  words.push_back(fileUrl(file));
  return words;
}

std::vector<std::string> remuxArguments(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::vector<std::string> words;
  appendWords(words, "-v error -nostdin -y -f mp4 -i");
  words.push_back(fileUrl(from));
  appendWords(words, "-c copy -movflags +faststart -f mp4");
  words.push_back(fileUrl(to));
  return words;
}

std::string ffmpegFailure(const Process::Outcome& outcome) {
  // Some versions exit with 0 after failing to write the end of a file.
  const bool complained = outcome.output.find("Error ") != std::string::npos;
  if (outcome.failure.empty() && !complained) {
    return {};
  }
  constexpr std::size_t kMostLines = 3;
  std::vector<std::string> lines;
  std::istringstream output{outcome.output};
  for (std::string line; lines.size() < kMostLines && std::getline(output, line);) {
    lines.push_back(line);
  }
  const std::string headline = "ffmpeg " + (outcome.failure.empty() ? "failed" : outcome.failure);
  return lines.empty() ? headline : fmt::format("{}, saying \"{}\"", headline, fmt::join(lines, " / "));
}

std::optional<FfmpegInfo> describeFfmpeg() {
  const auto path = findProgram("ffmpeg");
  if (!path) {
    return std::nullopt;
  }
  FfmpegInfo info{.path = *path, .version = "unknown"};
  const std::string banner = ask(*path, "-version");
  constexpr std::string_view kLead = "version ";
  if (const std::size_t at = banner.find(kLead); at != std::string::npos) {
    std::istringstream{banner.substr(at + kLead.size())} >> info.version;
  }
  const std::string encoders = ask(*path, "-encoders");
  for (const VideoFormat& format : kFormats) {
    info.encoders.push_back({.extension = std::string{format.extension},
                             .name = std::string{format.encoder},
                             .present = encoders.find(fmt::format(" {} ", format.encoder)) != std::string::npos});
  }
  return info;
}

}  // namespace fluxarium::render
