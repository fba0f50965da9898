// A library that is loaded while the program runs, and stays until it ends.
#pragma once

#include <string>

namespace raydial::platform {

class SharedLibrary {
 public:
  /// It becomes whichever pointer to a function it is assigned to.
  struct Function {
    void* address;

    template <class Result, class... Arguments>
    using Pointer = Result (*)(Arguments...);

    template <class Result, class... Arguments>
    operator Pointer<Result, Arguments...>() const {
      return reinterpret_cast<Pointer<Result, Arguments...>>(address);
    }
  };

  /// A name with no slash is looked for where the program's other libraries are. Throws `Error`.
  explicit SharedLibrary(const std::string& file);

  /// Throws `Error` if there is none of that name.
  Function operator[](const char* name) const;

 private:
  void* handle_;
};

}  // namespace raydial::platform
