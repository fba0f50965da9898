#include "platform/shared_library.hpp"

#include <dlfcn.h>

#include <raydial/error.hpp>

namespace raydial::platform {

SharedLibrary::SharedLibrary(const std::string& file) : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw Error(dlerror());
}

SharedLibrary::Function SharedLibrary::operator[](const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) throw Error(std::string("it has no function ") + name);
  return {address};
}

}  // namespace raydial::platform
