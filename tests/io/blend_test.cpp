// Blender's newer files, through a stand-in for Blender and, where it is installed, through Blender itself.
#include "platform/process.hpp"
#include "sent_fixture.hpp"

namespace raydial {
namespace {

class Blend : public SentFixture {
 protected:
  [[nodiscard]] std::string stand_in(const std::string& commands) const {
    const fs::path program = folder.write("bin/blender", "#!/bin/bash\n" + commands);
    fs::permissions(program, fs::perms::owner_all);
    return program;
  }

  const std::string newer = "BLENDER-v304REND";
};

TEST_F(Blend, SaysThatItNeedsBlender) {
  const ScopedVariable path("PATH", folder.path());
  const ScopedVariable blender("RAYDIAL_BLENDER", "");
  for (const std::string& start : {newer, std::string("\x28\xB5\x2F\xFD"), std::string("BLENDER17-01v0500")}) {
    EXPECT_THAT(folder.refusal("a.blend", start), HasSubstr("install Blender"));
  }
}

TEST_F(Blend, SwitchesScriptsOffAndAnswersOnlyWithTheModelsOwnFiles) {
  const std::string own = folder.write("model/oak.png", png_row({red}));
  folder.write("secret.png", png_row({red}));
  fs::copy(asset("../tests/io/exports/packed/control.glb"), folder.path());
  const ScopedVariable blender("RAYDIAL_BLENDER", stand_in(R"(cd "$(dirname "$0")/.."
[[ " $* " == *" --disable-autoexec "* && " $* " == *" --factory-startup "* ]] || exit
for name in oak.png ../secret.png; do
  printf 'picture\0%s\0\0' $name >&3 && read -r -d '' path <&3 && echo "$path" >>answers
done
cp control.glb "${@: -1}" && printf 'drop\0hair\0\0done\0\0\0' >&3
)"));
  open("model/a.blend", newer);
  EXPECT_EQ(platform::read_bytes(folder / "answers"), own + "\n\n");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("secret.png' is outside"), HasSubstr("without hair")));
  EXPECT_THAT(model().files, ElementsAre(own));
  EXPECT_EQ(albedo_of(loaded.scene), albedo_of(load_scene(folder / "control.glb").scene));
}

TEST_F(Blend, SaysWhenBlenderFails) {
  const ScopedVariable blender("RAYDIAL_BLENDER", stand_in("exit 1\n"));
  EXPECT_THAT(folder.refusal("a.blend", newer), HasSubstr("Blender fails on the file"));
}

TEST_F(Blend, ComesThroughBlenderWithItsModifiersAndTexturesButRunsNoScript) {
  if (!platform::is_on_path("blender")) GTEST_SKIP() << "Blender is not installed.";
  folder.write("model/oak.png", png_row({red}));
  folder.write("secret.png", png_row({green}));
  const std::string maker = R"py(
import bpy, sys
folder = sys.argv[-1]
cube = bpy.data.objects["Cube"]
cube.modifiers.new("twice", "ARRAY")
tree = cube.active_material.node_tree
shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
for file, socket in (("/model/oak.png", "Base Color"), ("/secret.png", "Roughness")):
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = bpy.data.images.load(folder + file)
    tree.links.new(node.outputs[0], shader.inputs[socket])
script = bpy.data.texts.new("a.py")
script.write("open(%r, 'w')" % (folder + "/ran"))
script.use_module = True
bpy.ops.wm.save_as_mainfile(filepath=folder + "/model/a.blend", compress=True)
)py";
  platform::ChildProcess(
      {"blender", "-b", "--factory-startup", "-noaudio", "--python-expr", maker, "--", folder.path()}, {})
      .wait({});
  loaded = load_scene(folder / "model/a.blend");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("secret.png' is outside")));
  EXPECT_THAT(bounds().high - bounds().low, near({4, 2, 2}));
  EXPECT_EQ(picture(material().texture).pixels.at(0), red);
  EXPECT_EQ(material().roughness_map, "");
  EXPECT_EQ(model().viewpoints.size(), 1);
  EXPECT_FALSE(fs::exists(folder / "ran"));
}

}  // namespace
}  // namespace raydial
