// The encodings that Windows and DOS gave the names of files.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

namespace raydial::platform {

class CodePages {
 public:
  /// What the bytes may mean, in UTF-8. Nothing says which code page a name is in, so two names are the same if they
  /// share a reading.
  std::set<std::string> readings(const std::string& bytes);

 private:
  std::vector<std::shared_ptr<void>> converters_;  ///< Opened when they are first needed.
};

}  // namespace raydial::platform
