#include "fbx_document.hpp"

#include <algorithm>
#include <charconv>

#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace raydial::io::assimp {
namespace {

constexpr std::size_t first_property_value = 4;  // After its name, two types and flags.

class BinaryFbxParser {
 public:
  static constexpr std::size_t version_offset = 23;

  explicit BinaryFbxParser(std::string_view bytes)
      : bytes_(bytes), is_wide_(value_at<std::uint32_t>(bytes, version_offset) >= 7500) {}

  void read_children(FbxRecord& parent, std::size_t limit, std::size_t depth = 0) {
    while (at_ < limit && depth < limits::nesting) {
      const std::size_t end = take_size();
      const std::size_t count = take_size();
      const std::size_t length = take_size();
      const std::string_view name = take_text(take<std::uint8_t>());
      if (end < at_ || end > limit || length > end - at_) return;  // A list ends with a record of zeros.
      FbxRecord& record = parent.children.emplace_back(FbxRecord{name});
      const std::size_t values_end = at_ + length;
      while (record.values.size() < count && at_ < values_end && read_value(record)) {
      }
      at_ = values_end;
      read_children(record, end, depth + 1);
      at_ = end;
    }
  }

 private:
  template <class T>
  T take() {
    at_ += sizeof(T);
    return value_at<T>(bytes_, at_ - sizeof(T));
  }

  std::size_t take_size() { return is_wide_ ? take<std::uint64_t>() : take<std::uint32_t>(); }

  std::string_view take_text(std::size_t length) {
    at_ += length;
    return bytes_.substr(std::min(at_ - length, bytes_.size()), length);
  }

  /// False for an array.
  bool read_value(FbxRecord& record) {
    switch (take<char>()) {
      case 'C': record.values.emplace_back(std::int64_t{take<std::uint8_t>()}); return true;
      case 'Y': record.values.emplace_back(std::int64_t{take<std::int16_t>()}); return true;
      case 'I': record.values.emplace_back(std::int64_t{take<std::int32_t>()}); return true;
      case 'L': record.values.emplace_back(take<std::int64_t>()); return true;
      case 'F': record.values.emplace_back(double{take<float>()}); return true;
      case 'D': record.values.emplace_back(take<double>()); return true;
      case 'S':
      case 'R': record.values.emplace_back(take_text(take<std::uint32_t>())); return true;
      default: return false;
    }
  }

  std::string_view bytes_;
  bool is_wide_;
  std::size_t at_ = version_offset + sizeof(std::uint32_t);
};

/// Takes the text up to a mark off the front, and the mark too.
std::string_view take_through(std::string_view& text, std::string_view marks) {
  const std::string_view front = text.substr(0, text.find_first_of(marks));
  text.remove_prefix(std::min(front.size() + 1, text.size()));
  return front;
}

void read_text_records(std::string_view& text, FbxRecord& parent, std::size_t depth = 0) {
  FbxRecord before_any;
  FbxRecord* record = &before_any;
  while (!text.empty() && depth < limits::nesting) {
    const char first = text[0];
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n,;:{}\"*"));
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    if (first == '}') return;
    if (first == '{') read_text_records(text, *record, depth + 1);
    if (first == ';') take_through(text, "\r\n");
    if (first == '*') text.remove_prefix(std::min(text.find('}'), text.size() - 1) + 1);
    if (first == '"') record->values.emplace_back(take_through(text, "\""));
    if (word.empty()) continue;
    std::int64_t whole = 0;
    const auto [stop, failure] = std::from_chars(word.begin(), word.end(), whole);
    if (text.starts_with(':')) {
      record = &parent.children.emplace_back(FbxRecord{word});
    } else if (stop == word.end() && failure == std::errc()) {
      record->values.emplace_back(whole);
    } else {
      record->values.emplace_back(parse_number(word).value_or(0));
    }
  }
}

std::int64_t id_at(const FbxRecord& record, std::size_t index) {
  const auto* id = index < record.values.size() ? std::get_if<std::int64_t>(&record.values[index]) : nullptr;
  return id != nullptr ? *id : -1;
}

const FbxRecord no_record;

const FbxRecord& property_of(const FbxObject& object, std::string_view name) {
  const std::vector<FbxRecord>& all = object.record->child("Properties70").children;
  const auto found = std::ranges::find_if(all, [&](const FbxRecord& property) { return property.text() == name; });
  return found != all.end() ? *found : no_record;
}

}  // namespace

const FbxRecord& FbxRecord::child(std::string_view wanted) const {
  const auto found = std::ranges::find(children, wanted, &FbxRecord::name);
  return found != children.end() ? *found : no_record;
}

std::string_view FbxRecord::text(std::size_t index) const {
  const auto* text = index < values.size() ? std::get_if<std::string_view>(&values[index]) : nullptr;
  return text != nullptr ? *text : "";
}

std::optional<double> FbxRecord::number(std::size_t index) const {
  if (index >= values.size() || std::holds_alternative<std::string_view>(values[index])) return std::nullopt;
  const auto* real = std::get_if<double>(&values[index]);
  return real != nullptr ? *real : static_cast<double>(std::get<std::int64_t>(values[index]));
}

/// In text its class comes before it, and in binary after.
std::string_view FbxObject::name() const {
  const std::string_view both = record->text(1);
  if (const std::size_t end = both.find('\0'); end != std::string_view::npos) return both.substr(0, end);
  const std::size_t mark = both.find("::");
  return mark != std::string_view::npos ? both.substr(mark + 2) : both;
}

std::vector<const FbxObject*> FbxObject::parts(std::string_view type) const {
  std::vector<const FbxObject*> found;
  for (const Input& input : inputs) {
    if (input.slot.empty() && input.object->is(type)) found.push_back(input.object);
  }
  return found;
}

std::optional<double> FbxObject::number(std::string_view property, std::size_t component) const {
  return property_of(*this, property).number(first_property_value + component);
}

std::string_view FbxObject::text(std::string_view property) const {
  return property_of(*this, property).text(first_property_value);
}

FbxDocument::FbxDocument(std::string_view bytes) : is_binary(bytes.starts_with("Kaydara FBX Binary")) {
  if (is_binary) {
    version = value_at<std::uint32_t>(bytes, BinaryFbxParser::version_offset);
    BinaryFbxParser(bytes).read_children(top_, bytes.size());
  } else {
    read_text_records(bytes, top_);
    version = top_.child("FBXHeaderExtension").child("FBXVersion").number().value_or(0);
  }
  for (const FbxRecord& record : top_.child("Objects").children) objects_[id_at(record, 0)].record = &record;
  objects_[0].record = &no_record;
  for (const FbxRecord& link : top_.child("Connections").children) {
    const auto from = objects_.find(id_at(link, 1));
    const auto to = objects_.find(id_at(link, 2));
    if (from != objects_.end() && to != objects_.end()) to->second.inputs.push_back({&from->second, link.text(3)});
  }
}

}  // namespace raydial::io::assimp
