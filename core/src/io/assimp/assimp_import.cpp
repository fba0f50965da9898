#include "io/assimp/assimp_import.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <cstring>
#include <raydial/error.hpp>

#include "base/text.hpp"
#include "io/child_process.hpp"
#include "io/disk.hpp"
#include "io/file_finder.hpp"

namespace raydial {
namespace {

/// Serves the model itself from memory, as mended, and finds the files that it names.
class Files final : public Assimp::IOSystem {
 public:
  Files(fs::path model, std::string bytes, std::vector<std::string>& opened)
      : model_(std::move(model)), bytes_(std::move(bytes)), opened_(opened) {
    allowance->add_input(bytes_.size());
  }

  bool Exists(const char* name) const override { return model_ == name || find_file(name, model_.parent_path()); }

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    if (model_ == name) {
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
    }
    const auto found = find_file(name, model_.parent_path());
    if (!found) return nullptr;
    if (std::ranges::count(opened_, found->string()) == 0) {
      opened_.push_back(found->string());
      allowance->add_input(fs::file_size(*found));
    }
    return disk_.Open(found->c_str(), mode);
  }

  void Close(Assimp::IOStream* stream) override { delete stream; }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }

  std::optional<Allowance> allowance{std::in_place};

 private:
  Assimp::DefaultIOSystem disk_;
  fs::path model_;
  std::string bytes_;
  std::vector<std::string>& opened_;
};

std::size_t number_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t number = 0;
  if (bytes.size() >= offset + sizeof number) std::memcpy(&number, bytes.data() + offset, sizeof number);
  return number;
}

[[noreturn]] void cut_short(const fs::path& file) {
  throw Error("the file is cut short: it holds less than its header claims", file.string());
}

/// Assimp knows a binary STL only by its exact size, and a text one only by a lower-case "solid" at its very start.
void mend_stl(std::string& bytes, const fs::path& file) {
  constexpr std::size_t header = 84;
  constexpr std::size_t facet = 50;
  const std::size_t claimed = header + facet * number_at(bytes, header - 4);
  if (claimed <= bytes.size()) {
    bytes.resize(claimed);
    if (claimed == header) throw Error("there is nothing to draw: the file holds no faces", file.string());
    return;
  }
  if (bytes.find('\0') != std::string::npos) cut_short(file);
  bytes = lower_case(trim(bytes));
  if (!bytes.starts_with("solid")) throw Error("this is not an STL file, or it is cut short", file.string());
  if (bytes.rfind("endsolid") == std::string::npos) {
    throw Error("the file is cut short: it has no 'endsolid'", file.string());
  }
  bytes += '\n';
}

}  // namespace

const aiScene& import_scene(Assimp::Importer& importer, const fs::path& file, std::vector<std::string>& opened) {
  std::string bytes = read_bytes(file);
  const std::string extension = extension_of(file);
  if (extension.size() < 2 || !importer.IsExtensionSupported(extension)) {
    throw Error("this type of file cannot be opened", file.string(), 0,
                "scenes end in .toml or .rt; models in .obj, .gltf, .glb, .ply, .stl and others");
  }
  strip_byte_order_mark(bytes);
  if (bytes.empty()) throw Error("there is nothing to draw: the file is empty", file.string());
  if (extension == ".stl") mend_stl(bytes, file);
  if (bytes.starts_with("glTF") && std::max(number_at(bytes, 8), number_at(bytes, 12) + 20) > bytes.size()) {
    cut_short(file);
  }
  const fs::path whole = fs::absolute(file).lexically_normal();
  auto* files = new Files(whole, std::move(bytes), opened);
  importer.SetIOHandler(files);  // The importer deletes it.
  const aiScene* scene = importer.ReadFile(
      whole.string(), aiProcess_ValidateDataStructure | aiProcess_GenUVCoords | aiProcess_TransformUVCoords);
  files->allowance.reset();
  if (scene != nullptr && scene->mRootNode != nullptr) return *scene;
  const std::string_view reason = trim(importer.GetErrorString());
  if (reason.find("bad_alloc") != std::string_view::npos) {
    throw Error("the file claims far more than it holds, or there is not enough memory to read it", file.string());
  }
  throw Error(fmt::format("the model is damaged or cut short ({})", reason), file.string());
}

}  // namespace raydial
