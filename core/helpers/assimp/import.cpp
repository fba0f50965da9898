#include "import.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <raydial/error.hpp>
#include <utility>

#include "base/text.hpp"
#include "platform/disk.hpp"

namespace raydial::io::assimp {
namespace {

/// Serves the model itself from memory, and of the files that it names only those that it may read.
class Files final : public Assimp::IOSystem {
 public:
  Files(const Source& source, std::string own_name, platform::Allowance& allowance)
      : source_(source), own_name_(std::move(own_name)), allowance_(allowance) {}

  bool Exists(const char* name) const override { return name == own_name_ || source_.builder.find_file(name); }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (name == own_name_) {
      const std::string& bytes = source_.bytes;
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }
    const auto found = source_.builder.find_file(name);
    if (!found) return nullptr;
    if (opened_.insert(*found).second) allowance_.add_input(fs::file_size(*found));
    return disk_.Open(found->c_str(), "rb");
  }

  void Close(Assimp::IOStream* stream) override { delete stream; }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }

 private:
  const Source& source_;
  std::string own_name_;
  platform::Allowance& allowance_;
  Assimp::DefaultIOSystem disk_;
  std::set<fs::path> opened_;
};

/// The library says the same of a file that it does not understand as of a damaged one.
[[noreturn]] void refuse(std::string_view reason) {
  const auto says = [&](std::string_view words) { return lower_case(reason).find(words) != std::string::npos; };
  if (says("bad_alloc")) {
    throw Error("the file claims far more than it holds, or there is not enough memory to read it");
  }
  if (says("no suitable reader")) {
    throw Error("the file does not hold what its extension says, or is in a form that cannot be read");
  }
  if (says("not support") || says("unsupported") || says("not implemented")) {
    throw Error(fmt::format("the model uses something that cannot be read ({})", reason), {}, 0, "export it as glTF");
  }
  throw Error(fmt::format("the model is damaged, or in a form that the model library cannot read ({})", reason));
}

}  // namespace

std::unique_ptr<const aiScene> import_scene(const Source& source, platform::Allowance& allowance) {
  Assimp::Importer importer;
  const std::string name = source.builder.file().string() + source.added_extension;
  const std::string extension = platform::extension_of(name);
  if (extension.size() < 2 || !importer.IsExtensionSupported(extension)) {
    throw Error("this type of file cannot be opened", {}, 0, "'raydial --help' lists the types that can");
  }
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetIOHandler(new Files(source, name, allowance));  // The importer deletes it.
  auto* scene = const_cast<aiScene*>(importer.ReadFile(name, 0));
  if (scene == nullptr || !scene->HasMeshes()) source.builder.blame_refused_file();
  if (scene == nullptr || scene->mRootNode == nullptr) refuse(trim(importer.GetErrorString()));
  if (!scene->HasMeshes()) scene->mFlags |= AI_SCENE_FLAGS_INCOMPLETE;  // That is no damage.
  // Validation refuses lights and cameras that share a name, as one does that is placed twice. So it sees none.
  const auto lights = std::pair(std::exchange(scene->mLights, nullptr), std::exchange(scene->mNumLights, 0));
  const auto cameras = std::pair(std::exchange(scene->mCameras, nullptr), std::exchange(scene->mNumCameras, 0));
  const unsigned tiling = source.conventions.tiles_about_centre ? unsigned{aiProcess_TransformUVCoords} : 0;
  if (importer.ApplyPostProcessing(aiProcess_ValidateDataStructure | aiProcess_GenUVCoords | tiling) == nullptr) {
    refuse(trim(importer.GetErrorString()));
  }
  std::tie(scene->mLights, scene->mNumLights) = lights;
  std::tie(scene->mCameras, scene->mNumCameras) = cameras;
  return std::unique_ptr<const aiScene>(importer.GetOrphanedScene());
}

}  // namespace raydial::io::assimp
