// An OBJ's groups are parts.
#include "io/model_fixture.hpp"

namespace raydial {
namespace {

class ObjGroups : public testing::Test {
 protected:
  /// The points are those of a tetrahedron.
  Scene scene_of(const std::string& faces, const std::string& keys = {}) {
    folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n" + faces);
    return folder.load("a.toml", "version = 1\n[[objects]]\nshape = \"model\"\nfile = \"a.obj\"\n" + keys).scene;
  }

  std::vector<std::string> names_in(const std::string& faces) {
    const Scene scene = scene_of(faces);
    std::vector<std::string> names;
    for (const Model::Part& part : model_of(scene, scene.objects[0])->parts) names.push_back(part.name);
    return names;
  }

  TempFolder folder;
};

TEST_F(ObjGroups, AreNamedAsTheFileNamesThem) {
  EXPECT_THAT(names_in("g seat\nf 1 2 3\ng left leg\r\nf 1 2 4\ng seat\nf 1 3 4\n"), ElementsAre("seat", "left leg"));
  EXPECT_THAT(names_in("f 1 2 3\ng lid\nf 1 2 4\ng\nf 1 3 4\n"), ElementsAre("default", "lid"));
  EXPECT_THAT(names_in("o Chair\ng seat\nf 1 2 3\ng leg\nf 1 2 4\no Cup\ng Cup_Mesh\nf 1 3 4\n"),
              ElementsAre("Chair/seat", "Chair/leg", "Cup"));
}

TEST_F(ObjGroups, LeaveNoSeamInASmoothSurface) {
  const Scene scene = scene_of("v 1 1 0.1\ng a\nf 1 2 3\ng b\nf 2 5 3\n");
  const auto& parts = model_of(scene, scene.objects[0])->parts;
  ASSERT_EQ(parts.size(), 2);
  EXPECT_EQ(parts[0].mesh->normals.at(1), parts[1].mesh->normals.at(0));
}

TEST_F(ObjGroups, DoNotCutABodyOfGlassOpen) {
  folder.write("a.mtl", "newmtl glass\nillum 7\nNi 1.5\nTf 1 1 1\nd 0.1\n");
  EXPECT_EQ(names_in("mtllib a.mtl\nusemtl glass\ng a\nf 1 3 2\nf 1 2 4\ng b\nf 1 4 3\nf 2 3 4\n").size(), 1);
}

TEST_F(ObjGroups, AllAnswerToTheNameThatTheyOnceShared) {
  const Scene scene = scene_of("g a\nf 1 2 3\ng b\nf 1 2 4\no Cup\ng c\nf 1 3 4\ng d\nf 2 3 4\n",
                               "hidden = [\"part\"]\npart_materials = { Cup = \"default\" }\n");
  EXPECT_THAT(scene.objects[0].hidden, ElementsAre("a", "b"));
  EXPECT_THAT(scene.objects[0].part_materials, ElementsAre(testing::Key("Cup/c"), testing::Key("Cup/d")));
}

}  // namespace
}  // namespace raydial
