#include "io/asset_loader.hpp"

#include <atomic>
#include <raydial/files.hpp>
#include <set>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "image/pictures.hpp"
#include "image/texture.hpp"
#include "io/models.hpp"
#include "platform/disk.hpp"
#include "scene/parts.hpp"

namespace raydial {
namespace {

/// One picture file, with all that is to be made of it.
struct PictureJob {
  std::string file;
  bool has_linear_levels = false;
  std::map<Encoding, std::shared_ptr<const Texture>> textures;
  bool is_environment = false;
  std::shared_ptr<const LinearImage> environment;
  const std::string* embedded = nullptr;
  std::size_t length = 0;
  std::optional<Diagnostic> failure;
};

/// The pictures that the scene shows and does not hold. Those of variants that are not chosen can wait.
std::map<std::string, PictureJob> missing_pictures(const Scene& scene) {
  static const Assets none;
  const Assets& assets = scene.assets ? *scene.assets : none;
  std::map<std::string, PictureJob> jobs;
  const auto add = [&](const Material& material) {
    for (const MapSlot& slot : map_slots) {
      const std::string& file = material.*slot.file;
      if (!file.empty() && !assets.textures.contains({file, slot.encoding})) jobs[file].textures[slot.encoding];
    }
  };
  for (const auto& entry : scene.materials) add(entry.second);
  std::set<std::pair<const Model*, std::string_view>> seen;
  for (const Object& object : scene.objects) {
    const Model* model = model_of(scene, object);
    if (model == nullptr || !seen.emplace(model, object.variant).second) continue;
    std::set<std::string_view> shown;
    if (!model->variants.empty()) {
      for (const Model::Part& part : model->parts) shown.insert(material_name(object, part));
    }
    for (const auto& [name, material] : model->materials) {
      if (model->variants.empty() || shown.contains(name)) add(material);
    }
  }
  for (const Light& light : scene.lights) {
    if (light.type == LightType::environment && names_a_file<Light>(light.file) &&
        !assets.environments.contains(light.file)) {
      jobs[light.file].is_environment = true;
    }
  }
  return jobs;
}

/// The model that a name like "thing.glb#2" points into, or empty.
std::string host_of(const std::string& texture) {
  const std::size_t mark = texture.rfind('#');
  return mark != std::string::npos && parse_number(std::string_view(texture).substr(mark + 1)) ? texture.substr(0, mark)
                                                                                               : std::string();
}

const Model& load_once(Assets& assets, const std::string& file, std::vector<Diagnostic>& warnings) {
  if (!assets.models.contains(file)) {
    Report report(file);
    auto model = std::make_shared<const Model>(read_model(file, report));
    assets.models[file] = std::move(model);
    for (Diagnostic& warning : report.take()) warnings.push_back(std::move(warning));
  }
  return *assets.models.at(file);
}

void locate_picture(PictureJob& job, Assets& assets, std::vector<Diagnostic>& warnings) {
  const std::string host = host_of(job.file);
  if (host.empty()) {
    std::error_code ignored;
    job.length = fs::file_size(job.file, ignored);
    return;
  }
  const auto& embedded = load_once(assets, host, warnings).embedded;
  if (!embedded.contains(job.file)) throw Error("the model holds no such picture", job.file);
  job.embedded = &embedded.at(job.file);
  job.length = job.embedded->size();
}

/// The kernels take all colour maps as sRGB.
void encode_as_srgb(Texture& texture) {
  std::array<std::uint8_t, 256> encoded{};
  for (int level = 0; level < 256; ++level) {
    encoded[level] = static_cast<std::uint8_t>(std::lround(255 * linear_to_srgb(level / 255.0)));
  }
  Image image = image_of(texture);
  for (Pixel& pixel : image.pixels) pixel = {encoded[pixel.b], encoded[pixel.g], encoded[pixel.r], pixel.a};
  texture = texture_of(image);
}

void decode_job(PictureJob& job) {
  const std::string from_disk = job.embedded != nullptr ? "" : read_bytes(job.file);
  const std::string& bytes = job.embedded != nullptr ? *job.embedded : from_disk;
  if (job.is_environment) job.environment = std::make_shared<LinearImage>(decode_radiance(bytes, job.file));
  if (job.textures.empty()) return;
  const auto decoded = std::make_shared<Texture>(decode_texture(bytes, job.file));
  for (std::size_t left = job.textures.size(); auto& [encoding, texture] : job.textures) {
    const auto own = --left > 0 ? std::make_shared<Texture>(*decoded) : decoded;
    if (job.has_linear_levels && encoding == Encoding::srgb) encode_as_srgb(*own);
    add_mipmaps(*own, encoding);
    texture = own;
  }
}

void try_step(PictureJob& job, const auto& step) {
  try {
    if (!job.failure) step();
  } catch (const Error& error) {
    job.failure = error.diagnostics().front();
    job.failure->severity = Severity::warning;
    job.failure->message +=
        job.is_environment ? "; the environment is drawn without it" : "; the surface is drawn without this map";
  }
}

void load_pictures(std::map<std::string, PictureJob> jobs, Assets& assets, std::vector<Diagnostic>& warnings) {
  std::vector<PictureJob*> queue;
  for (auto& entry : jobs) {
    PictureJob& job = *queue.emplace_back(&entry.second);
    job.file = without_levels_suffix(entry.first);
    job.has_linear_levels = job.file != entry.first;
    try_step(job, [&] { locate_picture(job, assets, warnings); });
  }
  // The longest go first, so that the threads end together.
  std::ranges::sort(queue, std::greater(), &PictureJob::length);
  std::atomic<std::size_t> next = 0;
  parallel_for(queue.size(), [&](std::size_t /*turn*/) {
    PictureJob& job = *queue[next++];
    try_step(job, [&] { decode_job(job); });
  });
  for (auto& [file, job] : jobs) {
    for (auto& [encoding, texture] : job.textures) assets.textures[{file, encoding}] = std::move(texture);
    if (job.is_environment) assets.environments[file] = std::move(job.environment);
    if (job.failure) warnings.push_back(std::move(*job.failure));
  }
}

void warn_of_unknown_names(const Object& object, const Model& model, std::vector<Diagnostic>& warnings) {
  const auto warn = [&](const std::string& noun, const std::string& name, std::span<const std::string_view> known) {
    warnings.push_back({Severity::warning,
                        {},
                        object.line.number,
                        "the model has no " + noun + " " + in_quotes(name),
                        suggest(name, known)});
  };
  for (const std::string& name : unknown_parts(object, model)) {
    std::vector<std::string_view> known;
    for (const Model::Part& part : model.parts) known.emplace_back(part.name);
    warn("part", name, known);
  }
  for (const auto& swap : object.materials) {
    if (model.materials.contains(swap.first)) continue;
    std::vector<std::string_view> known;
    for (const auto& entry : model.materials) known.emplace_back(entry.first);
    warn("material", swap.first, known);
  }
  if (!object.variant.empty() && std::ranges::count(model.variants, object.variant) == 0) {
    warn("variant", object.variant, std::vector<std::string_view>(model.variants.begin(), model.variants.end()));
  }
}

}  // namespace

bool lacks_assets(const Scene& scene) {
  return std::ranges::any_of(
             scene.objects,
             [&](const Object& o) { return o.shape == Shape::model && model_of(scene, o) == nullptr; }) ||
         !missing_pictures(scene).empty();
}

std::vector<Diagnostic> unknown_names(const Scene& scene) {
  std::vector<Diagnostic> warnings;
  for (const Object& object : scene.objects) {
    if (const Model* model = model_of(scene, object)) warn_of_unknown_names(object, *model, warnings);
  }
  return warnings;
}

std::vector<Diagnostic> load_assets(Scene& scene) {
  std::vector<Diagnostic> warnings;
  if (!lacks_assets(scene)) return warnings;
  auto assets = scene.assets ? std::make_shared<Assets>(*scene.assets) : std::make_shared<Assets>();
  for (const Object& object : scene.objects) {
    if (object.shape != Shape::model) continue;
    std::error_code ignored;
    if (!assets->models.contains(object.file) && !fs::exists(object.file, ignored)) {
      throw Error("cannot find the model " + object.file, {}, object.line.number);
    }
    warn_of_unknown_names(object, load_once(*assets, object.file, warnings), warnings);
  }
  scene.assets = assets;
  load_pictures(missing_pictures(scene), *assets, warnings);
  return warnings;
}

std::vector<std::string> asset_files(const Scene& scene) {
  std::vector<std::string> files;
  if (!scene.assets) return files;
  for (const auto& [file, model] : scene.assets->models) {
    files.push_back(file);
    files.insert(files.end(), model->files.begin(), model->files.end());
  }
  for (const auto& entry : scene.assets->textures) {
    const std::string file(without_levels_suffix(entry.first.first));
    if (host_of(file).empty()) files.push_back(file);
  }
  for (const auto& entry : scene.assets->environments) files.push_back(entry.first);
  return files;
}

}  // namespace raydial
