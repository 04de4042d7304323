#include "cli/compiled.h"

#include "cli/context.h"
#include "compile/source.h"
#include "execute/compile_job.h"
#include "report/excerpt.h"

namespace labrun {

std::optional<Compilation> compile_or_show(const CompileRequest& request) {
  Compilation compilation = CompileJob(request, Author::student).result();
  if (compilation.ok()) {
    return compilation;
  }
  Page page(output_terminal());
  page.paragraph(request.source.path.filename().string() + " does not compile.", Ink::red);
  add_findings(page, texts_of(request.source), compilation.findings);
  show(page.text());
  return std::nullopt;
}

}  // namespace labrun
