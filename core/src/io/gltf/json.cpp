#include "io/gltf/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <raydial/error.hpp>

namespace raydial::io::gltf {

Json Json::parse(std::string_view text) {
  Json root;
  try {
    root.document_ = std::make_shared<const nlohmann::json>(nlohmann::json::parse(text));
  } catch (const nlohmann::json::parse_error& error) {
    const std::string_view whole = error.what();
    const std::string_view reason = whole.substr(whole.find(": ") + 2);
    const auto line = 1 + std::ranges::count(text.substr(0, std::max<std::size_t>(error.byte, 1) - 1), '\n');
    throw Error(fmt::format("the model is damaged or cut short ({})", reason.substr(0, reason.find("; last read"))), {},
                static_cast<int>(line));
  } catch (const nlohmann::json::out_of_range& /*overflow*/) {
    throw Error("the model is damaged: it holds a number that is too large");
  }
  root.value_ = root.document_.get();
  return root;
}

bool Json::is_number() const { return value_ != nullptr && value_->is_number(); }

Json Json::operator[](std::string_view key) const {
  Json member;
  member.path_ = path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key);
  if (value_ == nullptr) return member;
  if (!value_->is_object()) fail("must be an object");
  if (const auto found = value_->find(key); found != value_->end() && !found->is_null()) member.value_ = &*found;
  return member;
}

Json Json::at(std::size_t index) const {
  Json item;
  item.path_ = fmt::format("{}[{}]", path_, index);
  if (index < size()) item.value_ = &(*value_)[index];
  return item;
}

std::size_t Json::size() const {
  if (value_ == nullptr) return 0;
  if (!value_->is_array()) fail("must be a list");
  return value_->size();
}

std::vector<Json> Json::items() const {
  std::vector<Json> all(size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = at(i);
  return all;
}

std::size_t Json::index_in(const Json& list) const {
  const std::size_t index = count();
  if (index >= list.size()) fail(fmt::format("is {}, but the list {} has only {}", index, list.path_, list.size()));
  return index;
}

std::size_t Json::count() const {
  const double value = number();
  if (!(value >= 0 && value < 0x1p40 && value == std::floor(value))) fail(fmt::format("cannot be {}", value));
  return static_cast<std::size_t>(value);
}

double Json::number() const {
  if (value_ == nullptr) fail("is missing");
  if (!value_->is_number()) fail("must be a number");
  return value_->get<double>();
}

bool Json::flag(bool otherwise) const {
  if (value_ == nullptr) return otherwise;
  if (!value_->is_boolean()) fail("must be true or false");
  return value_->get<bool>();
}

std::string_view Json::text(std::string_view otherwise) const {
  if (value_ == nullptr) return otherwise;
  if (!value_->is_string()) fail("must be text");
  return value_->get_ref<const std::string&>();
}

void Json::fail(std::string_view cause) const {
  throw Error(fmt::format("the model is damaged: {} {}", path_.empty() ? "its JSON" : path_, cause));
}

}  // namespace raydial::io::gltf
