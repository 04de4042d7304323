#include "serve/element_story.h"

#include <fmt/core.h>

#include "execute/explanation.h"
#include "execute/trial_log.h"
#include "report/render_explanation.h"
#include "workspace/chosen_card.h"

namespace labrun::serve {

std::string story_as_json(WorkerPool& pool, const Workspace& workspace, const Exercise& exercise,
                          const ClickedElement& clicked) {
  ExplainRequest request{{.source = read_source(workspace.file_of(exercise)),
                          .problem = load_problem(exercise),
                          .seed = clicked.seed,
                          .card = card_of(workspace)},
                         clicked.element,
                         clicked.test_case};
  const Problem& problem = request.check.problem;
  for (const Trial& trial : trials_of(request.check).small) {
    for (const Argument& buffer : buffers_of(problem)) {
      if (buffer.image && is_result(buffer) &&
          clicked.test_case == fmt::format("{}x{}", buffer.shape.at(0)(trial.sizes),
                                           buffer.shape.at(1)(trial.sizes))) {
        request.test_case = describe(problem, trial.sizes);
      }
    }
  }
  return explanation_json({exercise.file(), {}, clicked.seed, run_explain(pool, request)}, true);
}

}  // namespace labrun::serve
