// raydial-assimp: reads FBX, Collada and Assimp's other formats for Raydial. Assimp trusts what files say, so a damaged
// one can make it crash, loop or take all memory. Here that harms nothing.
#include "import.hpp"
#include "io/helper/helpers.hpp"
#include "platform/disk.hpp"
#include "scene_converter.hpp"

int main(int count, char** arguments) {
  using namespace raydial;
  return io::serve_as_helper({arguments, arguments + count}, [](io::ModelBuilder& builder) {
    std::string bytes = platform::read_bytes(builder.file());
    std::optional<platform::Allowance> allowance(std::in_place);
    allowance->add_input(bytes.size());
    const auto source = io::assimp::open_source(std::move(bytes), builder);
    const auto scene = io::assimp::import_scene(*source, *allowance);
    source->survey(*scene);
    allowance.reset();
    io::assimp::convert_scene(*scene, *source);
  });
}
