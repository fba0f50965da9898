// Binds a struct's member to a Property, converting between the member's type and Value.
#pragma once

#include "scene/schema/property.hpp"

namespace raydial::schema {

/// What the tables of properties have in common.
namespace rows {

using Reason = std::string_view;

constexpr Range unit{0, 1};
constexpr Range not_negative{0, limits::magnitude};
constexpr Range positive{1 / limits::magnitude, limits::magnitude};
constexpr Range coefficient{0, 1e6};
constexpr Range full_turn{-180, 180};

constexpr Reason when(bool condition, Reason reason) { return condition ? reason : Reason(); }

}  // namespace rows

namespace field_detail {

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;

template <class Owner, class T>
Owner owner_of(T Owner::*member);

template <class T>
Value to_value(const PropertyInfo& info, const T& member) {
  if constexpr (is_optional<T>) {
    return member ? to_value(info, *member) : Value();
  } else if constexpr (std::is_enum_v<T>) {
    return std::string(info.choices.at(static_cast<std::size_t>(member)));
  } else if constexpr (std::is_same_v<T, int>) {
    return static_cast<double>(member);
  } else if constexpr (std::is_same_v<T, Size>) {
    return Vec2(member.width, member.height);
  } else {
    return member;
  }
}

template <class T>
void from_value(const PropertyInfo& info, T& member, const Value& value) {
  if constexpr (is_optional<T>) {
    member.reset();
    if (!std::holds_alternative<std::monostate>(value)) from_value(info, member.emplace(), value);
  } else if constexpr (std::is_enum_v<T>) {
    member = static_cast<T>(std::ranges::find(info.choices, std::get<std::string>(value)) - info.choices.begin());
  } else if constexpr (std::is_same_v<T, int>) {
    member = static_cast<int>(std::get<double>(value));
  } else if constexpr (std::is_same_v<T, Size>) {
    member = {static_cast<int>(std::get<Vec2>(value).x), static_cast<int>(std::get<Vec2>(value).y)};
  } else {
    member = std::get<T>(value);
  }
}

}  // namespace field_detail

template <auto member, class Owner = decltype(field_detail::owner_of(member))>
Property<Owner> field(PropertyInfo info, Conditions<std::type_identity_t<Owner>> conditions = {}) {
  info.optional = field_detail::is_optional<std::remove_cvref_t<decltype(std::declval<Owner>().*member)>>;
  std::string Owner::*text = nullptr;
  if constexpr (std::is_same_v<decltype(member), decltype(text)>) text = member;
  return {std::move(info),
          [](const PropertyInfo& self, const Owner& owner) { return field_detail::to_value(self, owner.*member); },
          [](const PropertyInfo& self, Owner& owner, const Value& value) {
            field_detail::from_value(self, owner.*member, value);
          },
          conditions, text};
}

/// A member of an optional struct. Setting it creates the struct, and unsetting it removes the struct.
template <auto outer, auto inner, class Owner = decltype(field_detail::owner_of(outer))>
Property<Owner> nested_field(PropertyInfo info) {
  info.optional = true;
  return {std::move(info),
          [](const PropertyInfo& self, const Owner& owner) {
            return owner.*outer ? field_detail::to_value(self, (*(owner.*outer)).*inner) : Value();
          },
          [](const PropertyInfo& self, Owner& owner, const Value& value) {
            auto& group = owner.*outer;
            if (std::holds_alternative<std::monostate>(value)) return group.reset();
            if (!group) group = std::remove_reference_t<decltype(*group)>{};
            field_detail::from_value(self, (*group).*inner, value);
          },
          {}};
}

}  // namespace raydial::schema
