#include "io/foreign/assembly.hpp"

#include <fmt/format.h>

#include <numbers>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "io/foreign/unpacking.hpp"
#include "platform/disk.hpp"

namespace raydial::io::foreign {

Assembly::Assembly(ModelBuilder& model_builder) : builder(model_builder), painter(*this), meshes(*this) {}

void Assembly::warn(const Place& place, const std::string& message) {
  if (!warnings_.insert(message).second) return;
  const bool is_own = place.file == builder.file().native();
  builder.report.add({Severity::warning, std::string(is_own ? "" : place.file), place.line, message, {}});
}

void Assembly::drop_unused(const Parameters& parameters, const std::string& owner) {
  for (const Parameter& parameter : parameters.all()) {
    if (!parameter.is_used) drop(parameter.place, fmt::format("{} of {}", in_quotes(parameter.name), owner));
  }
}

fs::path Assembly::folder_with(const std::string& name, Referent referent, const Place& place) {
  const fs::path home = builder.file().parent_path();
  std::vector<fs::path> folders{fs::path(place.file).parent_path()};
  for (const std::string& folder : search_folders) folders.push_back(home / tidied_name(folder));
  if (is_file(home / tidied_name(name))) return {};
  for (const fs::path& folder : folders) {
    if (folder != home && is_file(folder / tidied_name(name)) && builder.look_up(name, referent, folder).file) {
      return folder;
    }
  }
  return {};
}

fs::path Assembly::need_file(const std::string& name, std::string_view role, const Place& place) {
  fs::path& found = found_files_[{name, place.file}];
  if (!found.empty()) return found;
  try {
    const fs::path folder = folder_with(name, Referent::data, place);
    return found = folder.empty() ? builder.need_file(name, role) : *builder.look_up(name, Referent::data, folder).file;
  } catch (const RefusedFile& refusal) {
    Diagnostic why = refusal.diagnostics().front();
    why.file = place.file;
    why.line = place.line;
    throw RefusedFile(std::move(why), refusal.folder);
  } catch (const Error& error) {
    place.fail(error.diagnostics().front().message, error.diagnostics().front().hint);
  }
}

std::string Assembly::find_picture(const std::string& name, const Place& place) {
  return builder.find_map(name, folder_with(name, Referent::picture, place));
}

std::string Assembly::read_text(const fs::path& file, const Place& place) {
  constexpr std::size_t most_files = 100'000;
  constexpr std::size_t least_cost = limits::file_bytes / most_files;
  builder.report.keep_going();
  std::string bytes = without_utf16(read_unpacked(file));
  if ((bytes_read_ += std::max(bytes.size(), least_cost)) > limits::file_bytes) {
    place.fail(fmt::format("the scene includes more than {} GiB of text, or more than {} files",
                           limits::file_bytes >> 30, most_files));
  }
  try {
    const std::string_view text = model_text(bytes);
    return text.size() == bytes.size() ? std::move(bytes) : std::string(text);
  } catch (const Error& error) {
    platform::rethrow_in(error, file);
  }
}

Assembly::Reading::Reading(Assembly& assembly, const fs::path& path, const Place& place)
    : file(*assembly.file_names_.insert(path.string()).first), assembly_(assembly) {
  constexpr std::size_t deepest = 64;
  if (std::ranges::count(assembly.open_files_, file) > 0) {
    place.fail(in_quotes(path.filename().string()) + " includes itself");
  }
  if (assembly.open_files_.size() > deepest) place.fail(fmt::format("includes nest more than {} deep", deepest));
  text = assembly.read_text(path, place);
  assembly.open_files_.push_back(file);
}

std::optional<Model::Part> Assembly::make_part(std::shared_ptr<const Mesh> mesh, const Mat4& transform,
                                               const Surface& surface, std::string name) {
  constexpr std::size_t most_recent = 16;
  if (!mesh || mesh->faces.empty() || (surface.is_void && surface.glow.color == Color(0))) return std::nullopt;
  const Material material = finished_material(surface, *this);
  has_glow_ |= material.emission != Color(0);
  // Exporters write the same nameless material again for each shape.
  std::vector<std::string>& recent = recent_materials_[surface.name];
  auto same =
      std::ranges::find_if(recent, [&](const auto& known) { return builder.model.materials.at(known) == material; });
  if (same == recent.end()) {
    if (recent.size() == most_recent) recent.pop_back();
    same = recent.insert(recent.begin(), builder.add_material(surface.name, material));
  }
  return Model::Part{.mesh = std::move(mesh), .transform = transform, .material = *same, .name = std::move(name)};
}

void Assembly::add_part(Model::Part part, const Mat4& transform, const Place& place) {
  part.transform = transform * part.transform;
  if (glm::length(glm::transpose(part.transform)[3] - glm::dvec4(0, 0, 0, 1)) > 1e-6) {
    drop(place, "the perspective in a shape's transform");
  }
  for (int column = 0; column < 4; ++column) {
    part.transform[column].w = column == 3 ? 1 : 0;
    if (!(glm::length(part.transform[column]) <= limits::magnitude)) place.fail("a transform is beyond 1e12");
  }
  builder.add_part(std::move(part));
}

void Assembly::add_camera(View view, const Mat4& to_world, const Place& place) {
  const Mat3 axes(to_world);
  Camera& camera = view.camera;
  const double across = glm::length(axes[camera.fov_axis == FovAxis::horizontal ? 0 : 1]);
  const double depth = glm::length(axes[2]);
  camera.position = to_world[3];
  if (across != depth) {
    camera.fov = glm::degrees(2 * std::atan(std::tan(glm::radians(camera.fov) / 2) * across / depth));
  }
  camera.extent *= across;
  camera.aperture *= across;
  camera.focus *= depth;
  auto viewpoint = make_viewpoint(view, axes[2], axes[1]);
  if (!viewpoint || !(glm::length(camera.position) <= limits::magnitude)) {
    place.fail("the camera's transform is flat, or beyond 1e12");
  }
  if (std::abs(glm::length(axes[0]) / glm::length(axes[1]) - 1) > 0.01) drop(place, "the stretch of its camera");
  if (builder.model.viewpoints.empty()) {
    const Mat3& own = viewpoint->axes;
    // Files do not say which way is up, but their cameras are seldom rolled.
    const auto fit = [&](int axis) { return own[1][axis] - 10 * std::abs(own[0][axis]); };
    world_.up = fit(2) > fit(1) + 0.1 && own[1].z > 0 ? Up::z : Up::y;
    world_.handedness = glm::dot(own[0], axes[0]) < 0 ? Handedness::left : Handedness::right;
  }
  builder.model.viewpoints.push_back(std::move(*viewpoint));
}

std::optional<Vec3> Assembly::eye() const {
  const auto& viewpoints = builder.model.viewpoints;
  return viewpoints.empty() ? std::nullopt : std::optional(viewpoints.front().view.camera.position);
}

void Assembly::add_lamp(Light lamp, const Color& strength, const Place& place) {
  if (!std::isnormal(glm::length(lamp.direction))) place.fail("the light has no direction");
  lamp.direction = unit_vector(lamp.direction);
  if (lamp.type != LightType::directional) lamp.falloff = Falloff::square;
  // A white matte surface shows the light that falls on it divided by pi.
  set_strength(lamp, strength * std::numbers::inv_pi);
  builder.model.lights.push_back(std::move(lamp));
}

void Assembly::finish(int scatterings, const Place& place) {
  constexpr std::size_t most_environments = 4;
  Model& model = builder.model;
  const bool has_wide_light = has_glow_ || !environments_.empty();
  if (!has_wide_light && model.lights.empty()) {
    if (model.viewpoints.empty()) return;  // It is only geometry, and gets the studio.
    warn(place, "the scene has no light that Raydial can draw, so it is black");
  }
  // Raydial lights the last surface of a path by its lamps, but by nothing that has an area.
  render.bounces = std::clamp(has_wide_light ? scatterings : scatterings - 1, 0, limits::bounces);
  if (has_wide_light && !model.lights.empty() && scatterings < 4) {
    warn(place, "the light of its point, spot and distant lights bounces once more than the file asks");
  }
  Model::Stage& stage = model.stage.emplace(Model::Stage{world_, render, {}});
  if (environments_.size() > most_environments) {
    drop(environments_[most_environments].place, fmt::format("the environments after the first {}", most_environments));
    environments_.resize(most_environments);
  }
  for (const Environment& environment : environments_) {
    const Light& light = stage.environments.emplace_back(environment_light(environment, world_.up, *this));
    if (light.file.empty()) stage.world.sky = Color(1);
    stage.world.background = hides_environment ? Background::transparent : Background::environment;
  }
  if (const std::size_t room = limits::lights - 1 - most_environments; model.lights.size() > room) {
    model.lights.resize(room);
    drop(place, fmt::format("the lights after the first {}", room));
  }
}

void set_strength(Light& light, const Color& strength) {
  const double peak = strongest_channel(strength);
  light.intensity = peak > 0 ? std::min(peak, limits::magnitude) : 0;
  light.color = std::isnormal(peak) ? glm::clamp(strength / peak, 0.0, 1.0) : Color(1);
}

}  // namespace raydial::io::foreign
