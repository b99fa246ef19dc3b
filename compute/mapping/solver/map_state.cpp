#include "compute/mapping/solver/map_state.h"

#include <algorithm>

namespace fluxarium::mapping {
namespace {

// Neither has padding, so equal runs save equal bytes.
struct SavedChunk {
  glm::ivec3 index;
  std::int16_t hasPaint;
  std::int16_t hasIds;
  VoxelBits known;
  float logOdds[kVoxelsInChunk];
};

struct SavedFrame {
  double time;
  Intrinsics intrinsics;
  double unitsPerMetre;
  glm::dmat4 worldFromCamera;
};

static_assert(sizeof(SavedChunk) == 2128 && sizeof(SavedFrame) == 176 && sizeof(UpEvidence) == 56,
              "saved runs hold them as they lie in memory");

[[noreturn]] void refuse(const std::string& fault) {
  throw InputError("the saved state does not belong to this scene: " + fault);
}

template <class T>
std::vector<T> fetchAll(const State& state, const std::string& name) {
  const auto found = state.find(name);
  return fetch<T>(state, name, found == state.end() ? 0 : found->second.size() / sizeof(T));
}

template <class Pixel>
void storeImage(State& state, const std::string& name, const Image<Pixel>& image) {
  store(state, name + ".size", std::vector{image.width, image.height});
  store(state, name, image.pixels);
}

template <class Pixel>
Image<Pixel> fetchImage(const State& state, const std::string& name) {
  const std::vector<int> size = fetch<int>(state, name + ".size", 2);
  if (size[0] < 0 || size[1] < 0) {
    refuse("an image has a negative size");
  }
  return {size[0], size[1], fetch<Pixel>(state, name, static_cast<std::size_t>(size[0]) * size[1])};
}

}  // namespace

void saveJourney(const Journey& journey, State& state) {
  const CameraFrame& frame = journey.lastFrame;
  store(state, "path", journey.path);
  store(state, "refused", std::vector{journey.refused});
  store(state, "up", std::vector{journey.upEvidence});
  store(state, "frame",
        std::vector{SavedFrame{frame.time, frame.intrinsics, frame.unitsPerMetre, frame.worldFromCamera}});
  store(state, "frame.name", std::vector(frame.name.begin(), frame.name.end()));
  storeImage(state, "frame.depth", frame.depth);
  storeImage(state, "frame.color", frame.color);
  storeImage(state, "frame.labels", frame.labels);
}

Journey fetchJourney(const State& state) {
  const SavedFrame frame = fetch<SavedFrame>(state, "frame", 1).front();
  const std::vector<char> name = fetchAll<char>(state, "frame.name");
  return {.path = fetchAll<glm::dvec3>(state, "path"),
          .lastFrame = {.name = {name.begin(), name.end()},
                        .time = frame.time,
                        .depth = fetchImage<std::uint16_t>(state, "frame.depth"),
                        .intrinsics = frame.intrinsics,
                        .unitsPerMetre = frame.unitsPerMetre,
                        .color = fetchImage<Rgb>(state, "frame.color"),
                        .labels = fetchImage<std::uint16_t>(state, "frame.labels"),
                        .worldFromCamera = frame.worldFromCamera},
          .refused = fetch<std::int64_t>(state, "refused", 1).front(),
          .upEvidence = fetch<UpEvidence>(state, "up", 1).front()};
}

void saveVoxels(const Snapshot& map, State& state) {
  std::vector<SavedChunk> chunks;
  std::vector<Paint> paint;
  std::vector<std::uint16_t> ids;
  const std::vector<const Chunk*> all = map.chunks();
  chunks.reserve(all.size());
  for (const Chunk* chunk : all) {
    SavedChunk& saved = chunks.emplace_back(SavedChunk{.index = chunk->index, .known = chunk->known});
    std::ranges::copy(chunk->logOdds, saved.logOdds);
    if (chunk->paint != nullptr) {
      saved.hasPaint = 1;
      paint.insert(paint.end(), chunk->paint, chunk->paint + kVoxelsInChunk);
    }
    if (chunk->ids != nullptr) {
      saved.hasIds = 1;
      ids.insert(ids.end(), chunk->ids, chunk->ids + kVoxelsInChunk);
    }
  }
  store(state, "map.voxel", std::vector{map.view().voxelSize});
  store(state, "map.chunks", chunks);
  store(state, "map.paint", paint);
  store(state, "map.ids", ids);
}

void loadVoxels(const State& state, std::int64_t frames, VoxelMap& map) {
  if (fetch<double>(state, "map.voxel", 1).front() != map.settings().voxelSize) {
    refuse("its voxels are of another size");
  }
  const std::vector<SavedChunk> saved = fetchAll<SavedChunk>(state, "map.chunks");
  const auto voxelsWith = [&](std::int16_t SavedChunk::*part) {
    return static_cast<std::size_t>(std::ranges::count(saved, 1, part)) * kVoxelsInChunk;
  };
  std::vector<Paint> paint = fetch<Paint>(state, "map.paint", voxelsWith(&SavedChunk::hasPaint));
  std::vector<std::uint16_t> ids = fetch<std::uint16_t>(state, "map.ids", voxelsWith(&SavedChunk::hasIds));

  std::vector<Chunk> chunks;
  chunks.reserve(saved.size());
  std::vector<const Chunk*> list;
  Paint* nextPaint = paint.data();
  std::uint16_t* nextIds = ids.data();
  for (const SavedChunk& each : saved) {
    Chunk& chunk = chunks.emplace_back(Chunk{.index = each.index, .known = each.known});
    std::ranges::copy(each.logOdds, chunk.logOdds);
    if (each.hasPaint == 1) {
      chunk.paint = nextPaint;
      nextPaint += kVoxelsInChunk;
    }
    if (each.hasIds == 1) {
      chunk.ids = nextIds;
      nextIds += kVoxelsInChunk;
    }
    list.push_back(&chunk);
  }
  map.load(list, frames);
}

}  // namespace fluxarium::mapping
