// raydial-cad: reads STEP and IGES for Raydial through Open CASCADE, which is too heavy to load at every start.
#include <Message_ProgressIndicator.hxx>
#include <Message_ProgressScope.hxx>
#include <Standard_Failure.hxx>

#include "assembly.hpp"
#include "document.hpp"
#include "io/helper/helpers.hpp"

namespace raydial::io::cad {
namespace {

class Meter final : public Message_ProgressIndicator {
 public:
  explicit Meter(const Report& report) : report_(report) {}

  /// The library calls it under a lock.
  void Show(const Message_ProgressScope& /*scope*/, bool /*is_forced*/) override { report_.progress(GetPosition()); }

 private:
  const Report& report_;
};

void read_model(ModelBuilder& builder) {
  // Surfaces take far longer than triangles of as many bytes. This only ends what would never end.
  constexpr std::size_t least_work = std::size_t{32} << 20;
  platform::Allowance allowance;
  allowance.add_input(least_work);
  const Handle(Meter) meter = new Meter(builder.report);
  Message_ProgressScope stages(meter->Start(), nullptr, 2);
  try {
    const Document document = read_document(builder, allowance, stages.Next());
    add_assembly(document, builder, stages.Next());
  } catch (const Standard_Failure& failure) {
    throw Error(std::string("the model is damaged: Open CASCADE fails on it: ") + failure.GetMessageString());
  }
  if (builder.model.parts.empty()) builder.blame_refused_file();
}

}  // namespace
}  // namespace raydial::io::cad

int main(int count, char** arguments) {
  return raydial::io::serve_as_helper({arguments, arguments + count}, raydial::io::cad::read_model);
}
