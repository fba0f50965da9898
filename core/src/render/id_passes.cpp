#include "render/id_passes.hpp"

#include <fmt/format.h>

#include <bit>

#include "base/utf8.hpp"
#include "render/tile_pixels.hpp"
#include "scene/names.hpp"
#include "scene/parts.hpp"

namespace raydial::render {
namespace {

/// Sorts primitives into named things, which are numbered from 0 in the order in which they are first named.
struct Labels {
  int number_of(const std::string& name) {
    const auto [entry, is_new] = numbers.try_emplace(name, static_cast<int>(names.size()));
    if (is_new) names.push_back(name);
    return entry->second;
  }

  std::vector<std::string> names;
  std::map<std::string, int> numbers;
  std::vector<int> by_primitive;
};

/// With `by_part`, each part of a model is a thing of its own.
Labels object_labels(const PreparedScene& prepared, bool by_part) {
  const Scene& scene = *prepared.scene;
  std::vector<std::string> names = object_names(scene);
  UniqueNames unique;
  Labels labels;
  for (std::string& name : names) labels.number_of(name = unique.take(name));
  for (const Source& source : prepared.geometry->sources) {
    const Model* model = by_part ? model_of(scene, scene.objects[source.object]) : nullptr;
    labels.by_primitive.push_back(model != nullptr && model->parts.size() > 1
                                      ? labels.number_of(names[source.object] + "/" + model->parts[source.part].name)
                                      : source.object);
  }
  return labels;
}

/// The scene's own come first. A model's have its file's stem in front.
Labels material_labels(const PreparedScene& prepared) {
  const Scene& scene = *prepared.scene;
  Labels labels;
  for (const auto& entry : scene.materials) labels.number_of(entry.first);
  for (const Source& source : prepared.geometry->sources) {
    const Object& object = scene.objects[source.object];
    std::string name = object.material.empty() ? "default" : object.material;
    if (const Model* model = model_of(scene, object)) {
      const Model::Part& part = model->parts[source.part];
      const std::string* worn = scene_material_name(object, part);
      name = worn != nullptr ? *worn
                             : std::filesystem::path(object.file).stem().string() + "/" + material_name(object, part);
    }
    labels.by_primitive.push_back(labels.number_of(name));
  }
  return labels;
}

/// A JSON object. `value_of(number)` is JSON itself.
std::string manifest(const Labels& labels, const std::set<int>& seen, const auto& value_of) {
  std::vector<std::string> entries;
  for (const int number : seen) {
    std::string name;
    for (const char c : as_utf8(labels.names[number])) {
      const bool is_plain = static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\';
      name += is_plain ? std::string(1, c) : fmt::format("\\u{:04x}", static_cast<int>(c));
    }
    entries.push_back(fmt::format("\"{}\":{}", name, value_of(number)));
  }
  return fmt::format("{{{}}}", fmt::join(entries, ","));
}

/// The primitive that a sample of `Pass::primitives` shows, or -1.
int primitive_of(float shown) { return static_cast<int>(shown) - 1; }

/// They count from 1, and 0 is nothing.
void add_numbers(const std::string& channel, const Labels& labels, const LinearRgbaImage& primitives,
                 image::Layers& layers) {
  std::set<int> seen;
  std::vector<float>& values = layers.channels[channel];
  for (const glm::vec4& pixel : primitives.pixels) {
    const int primitive = primitive_of(pixel.x);
    const int number = primitive < 0 ? -1 : labels.by_primitive[primitive];
    if (number >= 0) seen.insert(number);
    values.push_back(static_cast<float>(number + 1));
  }
  layers.notes["raydial/" + channel] = manifest(labels, seen, [](int number) { return number + 1; });
}

/// For each pixel, the few things that cover most of it, and how much.
class Cryptomatte {
 public:
  Cryptomatte(std::string name, Labels labels, Size size)
      : name_(std::move(name)), labels_(std::move(labels)), pixels_(size) {}

  /// `primitives` has one for each sample. Each pixel may be set from a thread of its own.
  void set(int x, int y, std::span<const int> primitives) {
    std::vector<Coverage> found;
    for (const int primitive : primitives) {
      if (primitive < 0) continue;
      auto own = std::ranges::find(found, labels_.by_primitive[primitive], &Coverage::label);
      if (own == found.end()) own = found.insert(own, {labels_.by_primitive[primitive]});
      own->share += 1;
    }
    std::ranges::sort(found, std::greater());
    for (std::size_t rank = 0; rank < std::min(found.size(), ranks); ++rank) {
      pixels_.at(x, y)[rank] = {found[rank].label, found[rank].share / static_cast<float>(primitives.size())};
    }
  }

  void add_to(image::Layers& layers) const {
    std::vector<std::uint32_t> hashes(labels_.names.size());
    std::ranges::transform(labels_.names, hashes.begin(), hash_as_float);
    std::set<int> seen;
    for (std::size_t rank = 0; rank < ranks; ++rank) {
      const std::string layer = fmt::format("{}{:02}.", name_, rank / 2);
      std::vector<float>& ids = layers.channels[layer + (rank % 2 == 0 ? "R" : "B")];
      std::vector<float>& shares = layers.channels[layer + (rank % 2 == 0 ? "G" : "A")];
      for (const auto& pixel : pixels_.pixels) {
        const Coverage& own = pixel[rank];
        if (own.share > 0) seen.insert(own.label);
        ids.push_back(own.share > 0 ? std::bit_cast<float>(hashes[own.label]) : 0);
        shares.push_back(own.share);
      }
    }
    const std::string key = "cryptomatte/" + fmt::format("{:08x}", hash_as_float(name_)).substr(0, 7) + "/";
    layers.notes[key + "name"] = name_;
    layers.notes[key + "hash"] = "MurmurHash3_32";
    layers.notes[key + "conversion"] = "uint32_to_float32";
    layers.notes[key + "manifest"] =
        manifest(labels_, seen, [&](int label) { return fmt::format("\"{:08x}\"", hashes[label]); });
  }

 private:
  static constexpr std::size_t ranks = 4;

  struct Coverage {
    int label = 0;
    float share = 0;
    bool operator>(const Coverage& other) const {
      return std::pair(share, label) > std::pair(other.share, other.label);
    }
  };

  /// Read as a float, it is a normal number.
  static std::uint32_t hash_as_float(const std::string& name) {
    constexpr int mantissa_bits = 23;
    const std::uint32_t bits = murmur_hash(as_utf8(name));
    const std::uint32_t exponent = bits >> mantissa_bits & 0xFF;
    return exponent == 0 || exponent == 0xFF ? bits ^ (1U << mantissa_bits) : bits;
  }

  std::string name_;
  Labels labels_;
  Raster<std::array<Coverage, ranks>> pixels_;
};

void add_cryptomattes(Engine& engine, const Shot& shot, int samples, image::Layers& layers) {
  Cryptomatte objects("CryptoObject", object_labels(*shot.prepared, true), layers.size);
  Cryptomatte materials("CryptoMaterial", material_labels(*shot.prepared), layers.size);
  engine.for_each(shot.tile_count(), {}, [&](Tracer& tracer, int tile) {
    const auto count = static_cast<std::size_t>(samples);
    std::vector<int> primitives(tile_pixels * count);
    TileJob job = shot.job(tile);
    for (; job.first_sample < samples; ++job.first_sample) {
      const auto& shown = tracer.trace(job).front().channels[0];
      for (int slot = 0; slot < tile_pixels; ++slot) {
        primitives[slot * count + job.first_sample] = primitive_of(shown[slot]);
      }
    }
    for_each_pixel(shot, job, [&](int x, int y, int slot) {
      objects.set(x, y, {&primitives[slot * count], count});
      materials.set(x, y, {&primitives[slot * count], count});
    });
  });
  objects.add_to(layers);
  materials.add_to(layers);
}

}  // namespace

std::uint32_t murmur_hash(std::string_view text) {
  std::uint32_t state = 0;
  for (std::size_t at = 0; at < text.size(); at += 4) {
    const std::string_view bytes = text.substr(at, 4);
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      word |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    }
    state ^= std::rotl(word * 0xCC9E2D51U, 15) * 0x1B873593U;
    if (bytes.size() == 4) state = std::rotl(state, 13) * 5 + 0xE6546B64U;
  }
  state ^= static_cast<std::uint32_t>(text.size());
  state = (state ^ (state >> 16)) * 0x85EBCA6BU;
  state = (state ^ (state >> 13)) * 0xC2B2AE35U;
  return state ^ (state >> 16);
}

void add_id_passes(Engine& engine, const Shot& shot, const PassChoice& choice, int samples, image::Layers& layers) {
  Shot primitives = surface_shot(shot, Pass::primitives);
  if (choice.contains(PassKind::cryptomatte)) add_cryptomattes(engine, primitives, samples, layers);
  if (!choice.contains(PassKind::object) && !choice.contains(PassKind::material)) return;
  primitives.camera.aperture = 0;
  const LinearRgbaImage shown = mean_of_samples(engine, primitives, 1);
  if (choice.contains(PassKind::object)) {
    add_numbers("object.id", object_labels(*shot.prepared, false), shown, layers);
    add_numbers("part.id", object_labels(*shot.prepared, true), shown, layers);
  }
  if (choice.contains(PassKind::material)) add_numbers("material.id", material_labels(*shot.prepared), shown, layers);
}

}  // namespace raydial::render
