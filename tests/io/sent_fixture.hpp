// What the tests of archives, packs, CAD files and Blender's files share.
#pragma once

#include <cstdlib>

#include "model_fixture.hpp"
#include "support/zip_file.hpp"

namespace raydial {

/// Sets a variable of the environment while it lives.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

/// It has a temporary folder and a cache of its own, and checks that nothing is left in the first.
class SentFixture : public ModelFixture {
 protected:
  using Entries = std::map<std::string, std::string>;

  void TearDown() override { EXPECT_TRUE(fs::is_empty(scratch.path())); }

  [[nodiscard]] std::string zipped(const Entries& entries) const {
    write_zip(folder / "draft", entries);
    return platform::read_bytes(folder / "draft");
  }

  /// A square that wears this picture.
  [[nodiscard]] Entries square_with(const std::string& texture, const std::string& stem = "a") const {
    return {{stem + ".obj", "mtllib " + fs::path(stem).filename().string() + ".mtl\nusemtl m\n" + square},
            {stem + ".mtl", "newmtl m\nKd 1 1 1\nmap_Kd " + texture + "\n"}};
  }

  static Entries joined(Entries a, Entries b) {
    a.merge(b);
    return a;
  }

  static Image albedo_of(Scene scene) {
    scene.render = {.size = {32, 24}, .samples = 1, .view = RenderView::albedo};
    std::erase_if(scene.lights, [](const Light& light) { return light.type == LightType::environment; });
    scene.world.floor = Floor::none;
    return Renderer(std::move(scene), {.threads = 1}).render();
  }

  static Pixel middle_of(const Scene& scene) { return albedo_of(scene).at(16, 12); }

  const std::string square = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1 4/1\n";
  const std::string facing_square = "version = 1\ncamera.position = [0, 0, 3]\n";
  TempFolder scratch;
  TempFolder cache;
  ScopedVariable scratch_variable{"TMPDIR", scratch.path()};
  ScopedVariable cache_variable{"XDG_CACHE_HOME", cache.path()};
};

}  // namespace raydial
