#include "io/assets/picture_loader.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>

#include "base/parallel.hpp"
#include "image/pictures.hpp"
#include "image/texture.hpp"
#include "io/archive/archive.hpp"
#include "io/archive/member_names.hpp"
#include "platform/disk.hpp"

namespace raydial::io {
namespace {

/// A scene's textures are kept whole up to this many bytes, which five of 4K take. Further large ones put off their
/// top level, at the price of a second decoding if it is ever read. The pixels are the same either way.
constexpr std::size_t whole_texture_bytes = std::size_t{450} << 20;
constexpr std::size_t large_texture_bytes = std::size_t{4} << 20;

/// All that it takes to read a picture, now or again.
struct PictureSource {
  std::string name;  ///< Without its suffix for levels.
  std::string_view suffix;
  image::Exif exif = image::Exif::heeded;
  std::shared_ptr<const std::string> embedded;
  platform::FileStamp stamp;

  [[nodiscard]] image::DecodedPicture decode(const image::Decoding& how) const {
    return embedded ? image::decode_picture(*embedded, name, how)
                    : image::decode_picture(platform::read_bytes(name), name, how);
  }

  [[nodiscard]] std::size_t length() const { return embedded ? embedded->size() : stamp ? stamp->size : 0; }

  [[nodiscard]] Image top_level(image::DecodedPicture picture, TextureUse use) const {
    Image image = levels_for(std::move(picture), use);
    if (suffix != image::directx_suffix && suffix != image::inverted_suffix) return image;
    const int others = suffix == image::inverted_suffix ? 255 : 0;
    for (Pixel& pixel : image.pixels) {
      pixel = {static_cast<std::uint8_t>(pixel.b ^ others), static_cast<std::uint8_t>(pixel.g ^ 255),
               static_cast<std::uint8_t>(pixel.r ^ others), pixel.a};
    }
    return image;
  }

  [[nodiscard]] Image levels_for(image::DecodedPicture picture, TextureUse use) const {
    if (use == TextureUse::heights) return image::as_heights(std::move(picture));
    if (use == TextureUse::data) return image::as_data(std::move(picture));
    Image image = image::as_colors(std::move(picture));
    if (suffix != image::linear_levels_suffix) return image;
    std::array<std::uint8_t, 256> srgb{};  // The kernels take all colour maps as sRGB.
    for (int i = 0; i < 256; ++i) {
      srgb[i] = static_cast<std::uint8_t>(std::lround(255 * image::linear_to_srgb(i / 255.0)));
    }
    for (Pixel& pixel : image.pixels) pixel = {srgb[pixel.b], srgb[pixel.g], srgb[pixel.r], pixel.a};
    return image;
  }

  [[nodiscard]] std::optional<Image> top_level_again(TextureUse use) const {
    try {
      Image image = top_level(decode({exif}), use);
      return embedded || platform::file_stamp(name) == stamp ? std::optional(std::move(image)) : std::nullopt;
    } catch (const Error& /*the file has changed or gone*/) {
      return std::nullopt;
    }
  }
};

/// One picture, with all that is to be made of it.
struct PictureJob {
  PictureSource source;
  std::map<TextureUse, std::shared_ptr<const image::Texture>> textures;
  bool is_environment = false;
  std::shared_ptr<const LinearImage> environment;
  std::optional<Diagnostic> failure;
};

std::size_t bytes_in(const image::Texture& texture) { return sizeof(Pixel) * texture.texels().size(); }

std::set<std::string_view> pictures_of_models(const Assets& assets) {
  std::set<std::string_view> names;
  for (const auto& [file, model] : assets.models) {
    for (const auto& [name, material] : model->materials) {
      for (const MapSlot& slot : map_slots) names.insert(material.*slot.file);
    }
  }
  return names;
}

void locate_picture(PictureSource& source, Assets& assets, const Report& report) {
  const std::string host = host_of(source.name);
  if (host.empty()) {
    const std::string file = outer_file(source.name);
    source.stamp = platform::settled_file_stamp(file);
    assets.stamps.try_emplace(file, source.stamp);
    if (file != source.name) source.embedded = std::make_shared<std::string>(read_named_file(source.name, report));
    return;
  }
  const auto model = assets.models.find(host);
  if (model == assets.models.end() || !model->second->embedded.contains(source.name)) {
    throw Error(model == assets.models.end() ? "its model cannot be read" : "the model holds no such picture",
                source.name);
  }
  source.embedded = {model->second, &model->second->embedded.at(source.name)};
}

void decode_job(PictureJob& job, std::atomic<std::size_t>& texture_bytes, const std::function<void()>& keep_going) {
  image::DecodedPicture picture = job.source.decode({job.source.exif, keep_going});
  if (job.is_environment) job.environment = std::make_shared<LinearImage>(image::as_radiance(picture));
  for (std::size_t left = job.textures.size(); auto& [use, texture] : job.textures) {
    keep_going();
    const bool is_last = --left == 0;
    const auto cutout = job.textures.find(TextureUse::cutout);
    if (use == TextureUse::color && cutout != job.textures.end() && !cutout->second->has_alpha) {
      texture = cutout->second;
      continue;
    }
    const auto made = std::make_shared<image::Texture>(
        job.source.top_level(is_last ? std::move(picture) : image::DecodedPicture(picture), use), use);
    if ((texture_bytes += bytes_in(*made)) > whole_texture_bytes && bytes_in(*made) > large_texture_bytes) {
      made->put_off_top_level([source = job.source, use = use] { return source.top_level_again(use); });
    }
    texture = made;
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

void decode_jobs(std::vector<PictureJob*> queue, std::size_t held_bytes, const std::function<void(double)>& progress) {
  struct Abandoned {};
  // The longest go first, so that the threads end together.
  std::ranges::sort(queue, std::greater(), [](const PictureJob* job) { return job->source.length(); });
  std::atomic<std::size_t> texture_bytes = held_bytes;
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  std::atomic<bool> is_abandoned = false;
  std::exception_ptr reason;
  const std::function<void()> keep_going = [&, caller = std::this_thread::get_id()] {
    try {
      if (std::this_thread::get_id() == caller && !is_abandoned) {
        progress(static_cast<double>(done) / static_cast<double>(queue.size()));
      }
    } catch (...) {
      reason = std::current_exception();
      is_abandoned = true;
    }
    if (is_abandoned) throw Abandoned();
  };
  parallel_for(queue.size(), [&](std::size_t /*turn*/) {
    PictureJob& job = *queue[next++];
    try {
      keep_going();
      try_step(job, [&] { decode_job(job, texture_bytes, keep_going); });
      ++done;
    } catch (const Abandoned& /*its reason is thrown below*/) {
      return;
    }
  });
  if (reason) std::rethrow_exception(reason);
}

}  // namespace

void load_pictures(const PictureNeeds& needs, Assets& assets, std::vector<Diagnostic>& warnings,
                   const std::function<void(double)>& progress) {
  std::map<std::string, PictureJob> jobs;
  for (const TextureKey& key : needs.textures) jobs[key.picture].textures[key.use];
  for (const std::string& name : needs.environments) jobs[name].is_environment = true;
  const std::set<std::string_view> of_models = pictures_of_models(assets);
  const Report report({}, false, [&] { progress(0); });
  std::vector<PictureJob*> queue;
  for (auto& entry : jobs) {
    PictureJob& job = *queue.emplace_back(&entry.second);
    job.source.name = image::without_levels_suffix(entry.first);
    job.source.suffix = image::levels_suffix_of(entry.first);
    if (of_models.contains(entry.first)) job.source.exif = image::Exif::ignored;
    try_step(job, [&] { locate_picture(job.source, assets, report); });
  }
  std::size_t held_bytes = 0;
  for (const auto& entry : assets.textures) {
    if (entry.second && entry.second->has_top_level()) held_bytes += bytes_in(*entry.second);
  }
  decode_jobs(std::move(queue), held_bytes, progress);
  for (auto& [name, job] : jobs) {
    for (auto& [use, texture] : job.textures) assets.textures[{name, use}] = std::move(texture);
    if (job.is_environment) assets.environments[name] = std::move(job.environment);
    if (job.failure) warnings.push_back(std::move(*job.failure));
  }
}

}  // namespace raydial::io
