#include "classes.hpp"

#include <fmt/format.h>

#include "facade/scene.hpp"
#include "groups.hpp"
#include "parts.hpp"

namespace raydial::python {
namespace {

template <class Owner>
using Class = py::class_<Part<Owner>, PartPointer<Owner>>;

/// What a key's value is read as, and what it may be set to, in the words of raydial/_core.pyi.
std::pair<std::string, std::string> python_types(const schema::PropertyInfo& property) {
  switch (property.kind) {
    case schema::Kind::toggle: return {"bool", "bool"};
    case schema::Kind::integer: return {"int", "int"};
    case schema::Kind::number: return {"float", "float"};
    case schema::Kind::choice: {
      const std::string words = fmt::format(R"(Literal["{}"])", fmt::join(property.choices, R"(", ")"));
      return {words, words};
    }
    case schema::Kind::text: return {"str", property.key == "animation" ? "str | int" : "str"};
    case schema::Kind::file: return {"str", "_Path"};
    case schema::Kind::size: return {"tuple[int, int]", "_Numbers"};
    case schema::Kind::pair: return {"tuple[float, float]", "float | _Numbers"};
    case schema::Kind::vector:
    case schema::Kind::direction:
    case schema::Kind::color: return {"_Vector", "_Numbers"};
    case schema::Kind::scale: return {"_Vector", "float | _Numbers"};
    case schema::Kind::rotation: return {"_Vector | abc.Mapping[str, Any]", "_Numbers | abc.Mapping[str, Any]"};
    case schema::Kind::points: return {"tuple[_Vector, _Vector, _Vector]", "ArrayLike"};
    case schema::Kind::names: return {"abc.Mapping[str, str]", "abc.Mapping[str, str]"};
    case schema::Kind::name_list: return {"frozenset[str]", "abc.Iterable[str]"};
    case schema::Kind::folders: return {"frozenset[str]", "abc.Iterable[_Path]"};
    case schema::Kind::mesh: return {"abc.Mapping[str, NDArray[Any]] | None", "abc.Mapping[str, ArrayLike] | None"};
  }
  return {};
}

template <class Owner>
KeyGroup group_of(const PartPointer<Owner>& part, const std::string& name) {
  KeyGroup group{fmt::format("{}.{}", class_name<Owner>, name)};
  for (const schema::Property<Owner>& property : schema::properties<Owner>()) {
    if (!property.key.starts_with(name + ".")) continue;
    group.members.push_back({property.key.substr(name.size() + 1),
                             [part, &property] { return get_key(*part, property); },
                             [part, &property](py::handle value) { set_key(*part, property, value); }});
  }
  return group;
}

template <class Owner>
bool are_equal(const Owner& a, const Owner& b) {
  return a == b;
}

bool are_equal(const Scene& a, const Scene& b) { return placement::same_content(a, b) && a.camera == b.camera; }

/// Gives a class its attributes, and keeps a list of them for its constructor, its `repr` and its stub.
template <class Owner>
class ClassBuilder {
 public:
  ClassBuilder(py::module_& module, const char* help)
      : class_(module, class_name<Owner>, help, py::module_local(), py::is_final()) {
    class_.attr("__module__") = "raydial";
    module.attr("tables")[class_name<Owner>] = rows_;
    for (const schema::Property<Owner>& property : schema::properties<Owner>()) add_key(property);
    add_constructor();
    add_value_methods();
  }

  /// For a member of the part's links that is a part itself.
  template <class Other>
  ClassBuilder& part(const char* name, PartPointer<Other> Links<Owner>::*member, const char* help) {
    return link(name, member, class_name<Other>, class_name<Other>, help, [name](py::handle given) {
      if (!py::isinstance<Part<Other>>(given)) {
        throw WrongType(name, fmt::format("a raydial.{}", class_name<Other>), given);
      }
      return given.cast<PartPointer<Other>>();
    });
  }

  template <class Item>
  ClassBuilder& list(const char* name, py::list Links<Owner>::*member, const char* help) {
    return link(name, member, fmt::format("list[{}]", class_name<Item>),
                fmt::format("abc.Iterable[{}]", class_name<Item>), help,
                [](const py::object& given) { return py::list(given); });
  }

  /// A text alone counts as a list of one.
  ClassBuilder& texts(const char* name, py::list Links<Owner>::*member, const char* help) {
    return link(name, member, "list[str]", "abc.Iterable[str]", help, [](const py::object& given) {
      return py::list(py::isinstance<py::str>(given) ? py::object(py::make_tuple(given)) : given);
    });
  }

  template <class Item>
  ClassBuilder& dict(const char* name, py::dict Links<Owner>::*member, const char* help) {
    return link(name, member, fmt::format("dict[str, {}]", class_name<Item>),
                fmt::format("abc.Mapping[str, {}]", class_name<Item>), help,
                [](const py::object& given) { return py::dict(given); });
  }

 private:
  /// In the order of the table.
  static inline std::vector<std::string> attributes;

  template <class Member>
  ClassBuilder& link(const char* name, Member Links<Owner>::*member, const std::string& read_as,
                     const std::string& set_to, const char* help, auto convert) {
    attributes.emplace_back(name);
    rows_.append(py::make_tuple(name, read_as, set_to, help));
    class_.def_property(
        name,
        [member](Part<Owner>& self) {
          if constexpr (std::is_same_v<Owner, Scene>) link_cameras(self);
          return self.*member;
        },
        [member, convert](Part<Owner>& self, const py::object& given) {
          self.*member = convert(given);
          if constexpr (std::is_same_v<Owner, Scene>) link_cameras(self);
        },
        help);
    return *this;
  }

  void add_key(const schema::Property<Owner>& property) {
    const auto [read_as, set_to] = python_types(property);
    const char* or_none = property.optional ? " | None" : "";
    rows_.append(py::make_tuple(property.key, read_as + or_none, set_to + or_none, property.help));
    const std::string name(property.key.substr(0, property.key.find('.')));
    if (std::ranges::count(attributes, name) > 0) return;
    attributes.push_back(name);
    if (name != property.key) return add_group(name);
    class_.def_property(
        name.c_str(), [&property](const Part<Owner>& self) { return get_key(self, property); },
        [&property](Part<Owner>& self, py::handle value) { set_key(self, property, value); },
        std::string(property.help).c_str());
  }

  void add_group(const std::string& name) {
    class_.def_property(
        name.c_str(), [name](const PartPointer<Owner>& self) { return group_of(self, name); },
        [name](const PartPointer<Owner>& self, py::handle given) {
          const Owner before = self->own;
          try {
            group_of(self, name).replace(given);
          } catch (...) {
            self->own = before;
            throw;
          }
        });
  }

  static void refuse_unknown(const std::string& name) {
    if (std::ranges::count(attributes, name) > 0) return;
    throw UnknownKey(class_name<Owner>, name, std::vector<std::string_view>(attributes.begin(), attributes.end()));
  }

  void add_constructor() {
    class_.def(py::init([](const py::kwargs& keys) {
      for (const auto& entry : keys) refuse_unknown(from_text(entry.first));
      PartPointer<Owner> part = part_of(Owner());
      const py::object wrapped = py::cast(part);
      // The table's order counts, and not the caller's: what `specular` means depends on `model`.
      for (const std::string& name : attributes) {
        if (keys.contains(name)) py::setattr(wrapped, name.c_str(), keys[name.c_str()]);
      }
      return part;
    }));
    class_.def("__setattr__", [](py::handle self, const py::str& name, py::handle value) {
      refuse_unknown(name);
      if (PyObject_GenericSetAttr(self.ptr(), name.ptr(), value.ptr()) != 0) throw py::error_already_set();
    });
  }

  static PartPointer<Owner> copy_of(const Part<Owner>& self) {
    PartPointer<Owner> copy = part_of(value_of(self));
    if constexpr (std::is_same_v<Owner, Scene>) copy->rt = self.rt;
    if constexpr (std::is_same_v<Owner, Camera>) copy->world = self.world;
    return copy;
  }

  /// What differs from the defaults, with long values shortened.
  static py::str text_of(py::handle self) {
    const py::object usual = py::cast(part_of(Owner()));
    std::vector<std::string> items;
    for (const std::string& name : attributes) {
      const py::object value = self.attr(name.c_str());
      if (value.equal(usual.attr(name.c_str()))) continue;
      const bool is_long = py::isinstance<py::list>(value) || is_mapping(value);
      items.push_back(name + "=" +
                      from_text(is_long ? py::module_::import("reprlib").attr("repr")(value) : py::repr(value)));
    }
    return to_text(fmt::format("{}({})", class_name<Owner>, fmt::join(items, ", ")));
  }

  void add_value_methods() {
    class_.def("__repr__", text_of);
    class_.def("__copy__", copy_of);
    class_.def("__deepcopy__", [](const Part<Owner>& self, py::handle /*memo*/) { return copy_of(self); });
    class_.def(
        "__eq__", [](const Part<Owner>& a, const Part<Owner>& b) { return are_equal(value_of(a), value_of(b)); },
        py::is_operator());
  }

  Class<Owner> class_;
  py::list rows_;
};

template <class Owner>
ClassBuilder<Owner> add_class(py::module_& module, const char* help) {
  return {module, help};
}

}  // namespace

void bind_classes(py::module_& module) {
  bind_groups(module);
  module.attr("tables") = py::dict();
  add_class<World>(module, "The axes, the background and the section.");
  add_class<Camera>(module, "Where a picture is taken from, and with what lens.");
  add_class<RenderSettings>(module, "How a picture is made.");
  add_class<Light>(module, "A lamp, or light from all around.");
  add_class<Mapping>(module, "How a map lies on its surface.");
  add_class<Material>(module, "How a surface answers to light.")
      .dict<Mapping>("mappings", &Links<Material>::mappings, "How the maps lie, by their keys, as in \"texture\".");
  add_class<Object>(module, "A shape, a model or a group.");
  add_class<View>(module, "A saved camera.").part("camera", &Links<View>::camera, "The camera that it saves.");
  add_class<Look>(module, "A named set of changes to a scene.")
      .texts("set", &Links<Look>::set, "Its settings, as --set takes them.");
  using S = Links<Scene>;
  add_class<Scene>(module, "All that a picture is made from.")
      .part("world", &S::world, "The axes, the background and the section.")
      .part("camera", &S::camera, "The camera that pictures are taken with.")
      .part("render", &S::render, "How pictures are made.")
      .list<Light>("lights", &S::lights, "The lights.")
      .dict<Material>("materials", &S::materials, "The materials, by name. Objects that name none get \"default\".")
      .list<Object>("objects", &S::objects, "The objects.")
      .list<View>("views", &S::views, "The saved cameras.")
      .list<Look>("looks", &S::looks, "The named sets of changes.");
}

}  // namespace raydial::python
