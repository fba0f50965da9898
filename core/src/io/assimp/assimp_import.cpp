#include "io/assimp/assimp_import.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <raydial/error.hpp>

#include "base/text.hpp"
#include "platform/child_process.hpp"
#include "platform/disk.hpp"

namespace raydial::assimp {
namespace {

/// Serves the model itself from memory, as mended, and finds the files that it names.
class Files final : public Assimp::IOSystem {
 public:
  Files(ModelBuilder& builder, std::string bytes) : builder_(builder), bytes_(std::move(bytes)) {
    allowance->add_input(bytes_.size());
  }

  bool Exists(const char* name) const override { return builder_.file() == name || builder_.find_file(name); }

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    if (builder_.file() == name) {
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
    }
    const auto found = builder_.find_file(name);
    if (!found) return nullptr;
    if (opened_.insert(*found).second) allowance->add_input(fs::file_size(*found));
    return disk_.Open(found->c_str(), mode);
  }

  void Close(Assimp::IOStream* stream) override { delete stream; }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }

  std::optional<Allowance> allowance{std::in_place};

 private:
  Assimp::DefaultIOSystem disk_;
  ModelBuilder& builder_;
  std::string bytes_;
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

const aiScene& import_scene(Assimp::Importer& importer, std::string bytes, ModelBuilder& builder) {
  const std::string extension = extension_of(builder.file());
  if (extension.size() < 2 || !importer.IsExtensionSupported(extension)) {
    throw Error("this type of file cannot be opened", {}, 0,
                "scenes end in .toml or .rt; models in .obj, .gltf, .glb, .ply, .stl and others");
  }
  auto* files = new Files(builder, std::move(bytes));
  importer.SetIOHandler(files);  // The importer deletes it.
  const aiScene* scene = importer.ReadFile(
      builder.file().string(), aiProcess_ValidateDataStructure | aiProcess_GenUVCoords | aiProcess_TransformUVCoords);
  files->allowance.reset();
  if (scene == nullptr || scene->mRootNode == nullptr) refuse(trim(importer.GetErrorString()));
  return *scene;
}

}  // namespace raydial::assimp
