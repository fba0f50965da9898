// Makes materials of objects' extras. Objects whose extras say the same share one.
#pragma once

#include <set>

#include "io/rt/rt_extras.hpp"
#include "io/rt/rt_grammar.hpp"
#include "io/rt/rt_pictures.hpp"
#include "scene/schema/property.hpp"

namespace raydial::io {

struct RtSurface {
  Color color;
  std::string material;  ///< Empty: the default.
};

class RtMaterials {
 public:
  /// Throws `UsageError` if `extras_setting` is not a value of `rt.extras`.
  RtMaterials(std::string_view extras_setting, Report& report)
      : bare_meanings_(bare_number_meanings(extras_setting)), report_(report), pictures_(report) {}

  [[nodiscard]] std::size_t bare_numbers() const { return bare_meanings_.size(); }

  /// `width` is the length that a picture spans on the object, unless that is a plane.
  RtSurface surface(const Grammar& grammar, std::string_view text, const Color& color, double width, int line);

  /// The scene's handedness must be settled.
  void move_into(Scene& scene);

 private:
  /// Values by their keys in a material.
  using Rows = std::map<std::string_view, schema::Value>;

  struct Shared {
    std::string name;
    Material material;
    double total_width = 0;
    int objects = 0;
  };

  void skip_once(const std::string& topic, std::string message, std::string hint = {});
  void warn_of_leftovers(const Grammar& grammar, const RtExtras& extras);
  void add_numbers(const RtExtras& extras, Rows& rows);
  void add_pictures(const RtExtras& extras, Rows& rows);
  void add_checker(const Grammar& grammar, const RtChecker& checker, Rows& rows, Color& color);
  std::string share(const Rows& rows, double width);

  std::vector<std::string> bare_meanings_;
  Report& report_;
  RtPictures pictures_;
  std::map<std::string, Shared> shared_;  ///< By their rows as text.
  std::set<std::string> said_;
  int line_ = 0;
};

}  // namespace raydial::io
