#include "document.hpp"

#include <fmt/format.h>

#include <IGESCAFControl_Reader.hxx>
#include <Interface_Check.hxx>
#include <Interface_CheckIterator.hxx>
#include <Interface_InterfaceModel.hxx>
#include <Message_ProgressScope.hxx>
#include <STEPCAFControl_Controller.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <StepSelect_WorkLibrary.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <sstream>

#include "base/text.hpp"
#include "platform/disk.hpp"
#include "platform/process.hpp"

namespace raydial::io::cad {
namespace {

constexpr std::size_t work_per_byte = 16;  // As against the formats that hold triangles.

/// An assembly may keep its parts in other files, which the library would open wherever they are.
class StepFiles final : public StepSelect_WorkLibrary {
 public:
  StepFiles(ModelBuilder& builder, platform::Allowance& allowance) : builder_(builder), allowance_(allowance) {}

  /// 0 for success.
  int ReadFile(const char* name, Handle(Interface_InterfaceModel) & model,
               const Handle(Interface_Protocol) & protocol) const override {
    const std::optional<fs::path> file = name == builder_.file() ? builder_.file() : find_part(name);
    if (!file) return -1;
    std::string text = platform::read_text(*file);
    if (opened_.insert(*file).second) allowance_.add_input(work_per_byte * text.size());
    const auto says = [&](std::string_view word) { return text.find(word) != std::string::npos; };
    if (!says("ISO-10303-21")) throw Error("the file is not STEP: it lacks \"ISO-10303-21\"", *file, 1);
    if (!says("END-ISO-10303-21")) throw Error("the model is cut short: its last line is missing", *file);
    if (says("DRAUGHTING_CALLOUT") || says("DIMENSIONAL_SIZE") || says("DIMENSIONAL_LOCATION")) {
      builder_.drop("its dimensions and annotations");
    }
    std::istringstream in(std::move(text));
    return ReadStream(name, in, model, protocol);
  }

 private:
  /// The library has put the assembly's folder before the name.
  std::optional<fs::path> find_part(const fs::path& name) const {
    const fs::path home = builder_.file().parent_path();
    auto file = builder_.find_file(lies_in(name, home) ? name.lexically_relative(home) : name);
    if (!file) builder_.drop(fmt::format("the parts in {}, which it cannot open", in_quotes(name.filename().string())));
    return file;
  }

  ModelBuilder& builder_;
  platform::Allowance& allowance_;
  mutable std::set<fs::path> opened_;
};

/// Once it is recorded, every reader of STEP opens its files through `files`, also those that the library makes itself.
class StepController final : public STEPCAFControl_Controller {
 public:
  explicit StepController(const Handle(IFSelect_WorkLibrary) & files) { myAdaptorLibrary = files; }

  DEFINE_STANDARD_RTTI_INLINE(StepController, STEPCAFControl_Controller)
};

/// The library passes over what it cannot make sense of, and says so only when it is asked.
void warn_of_damage(const XSControl_WorkSession& session, ModelBuilder& builder) {
  const Handle(Interface_InterfaceModel)& model = session.Model();
  const Handle(Transfer_TransientProcess) transfer = session.TransferReader()->TransientProcess();
  if (model->GlobalCheck()->HasFailed() || (!transfer.IsNull() && !transfer->CheckList(true).IsEmpty(true))) {
    builder.drop("some entities that are damaged or unknown");
  }
}

void note_solid_names(const XSControl_WorkSession& session, Document& document) {
  const Handle(Transfer_TransientProcess) transfer = session.TransferReader()->TransientProcess();
  for (int i = 1; !transfer.IsNull() && i <= transfer->NbMapped(); ++i) {
    const auto solid = Handle(StepShape_ManifoldSolidBrep)::DownCast(transfer->Mapped(i));
    if (solid.IsNull() || solid->Name().IsNull() || solid->Name()->String() == "NONE") continue;
    document.solid_names[TransferBRep::ShapeResult(transfer->MapItem(i)).TShape().get()] = solid->Name()->ToCString();
  }
}

void read_step(Document& document, ModelBuilder& builder, platform::Allowance& allowance,
               Message_ProgressScope& stages) {
  STEPCAFControl_Controller::Init();
  const Handle(StepController) controller = new StepController(new StepFiles(builder, allowance));
  controller->AutoRecord();
  STEPCAFControl_Reader reader;
  reader.SetGDTMode(false);
  reader.SetViewMode(false);
  reader.SetPropsMode(false);
  if (reader.ReadFile(builder.file().c_str()) != IFSelect_RetDone) {
    throw Error("the model is damaged: it is not valid STEP");
  }
  stages.Next().Close();
  reader.Transfer(document.tree, stages.Next(3));
  warn_of_damage(*reader.Reader().WS(), builder);
  note_solid_names(*reader.Reader().WS(), document);
}

/// The library counts on cards of exactly 80 columns, with nothing before or between them.
std::string iges_cards(const fs::path& file) {
  constexpr std::size_t card = 80;
  constexpr std::size_t section_column = 72;
  const std::string text = platform::read_text(file);
  std::string cards;
  platform::for_each_line(text, [&](std::string_view line, int /*number*/) {
    for (; line.size() > section_column && !trim(line).empty(); line.remove_prefix(std::min(card, line.size()))) {
      cards += fmt::format("{:<80}\n", line.substr(0, std::min(card, line.find('\r'))));
    }
  });
  if (cards.empty() || (cards[section_column] != 'S' && cards[section_column] != 'G')) {
    throw Error("the file is not IGES, or is in its binary or compressed form", {}, 1);
  }
  if (cards[cards.rfind('\n', cards.size() - 2) + 1 + section_column] != 'T') {
    throw Error("the model is cut short: its last line is missing");
  }
  return cards;
}

void read_iges(Document& document, ModelBuilder& builder, platform::Allowance& allowance,
               Message_ProgressScope& stages) {
  allowance.add_input(work_per_byte * fs::file_size(builder.file()));
  const platform::Descriptor cards = platform::unnamed_file();
  if (!cards.write_all(iges_cards(builder.file()))) throw std::bad_alloc();
  IGESCAFControl_Reader reader;
  reader.SetReadVisible(true);
  if (reader.ReadFile(platform::descriptor_path(cards.get()).c_str()) != IFSelect_RetDone) {
    throw Error("the model is damaged: it is not valid IGES");
  }
  stages.Next().Close();
  reader.Transfer(document.tree, stages.Next(3));
  warn_of_damage(*reader.WS(), builder);
}

}  // namespace

Document read_document(ModelBuilder& builder, platform::Allowance& allowance, const Message_ProgressRange& progress) {
  Document document{.tree = new TDocStd_Document("BinXCAF")};
  XCAFDoc_DocumentTool::Set(document.tree->Main(), false);
  Message_ProgressScope stages(progress, nullptr, 4);
  const bool is_iges = platform::extension_of(builder.file()).starts_with(".ig");
  (is_iges ? read_iges : read_step)(document, builder, allowance, stages);
  return document;
}

}  // namespace raydial::io::cad
