# Distances are whole numbers, whichever thread finds a vertex first, so the output must be exact.
arguments:
  # `prepare` turns these two into a graph whose edges span at most vertices / levels numbers.
  - {name: starts, type: int, shape: [vertices + 1], range: [0, 511]}
  - {name: neighbours, type: int, shape: [edges], range: [0, 2000000000]}
  - {name: distances, type: int, shape: [vertices], role: output}
  - {name: vertices, type: int}
  - {name: edges, type: int}
  - {name: levels, type: int}
cases:
  - {vertices: 1, edges: 1, levels: 1}
  - {vertices: 301, edges: 1500, levels: 2}   # The search is cut short.
  - {vertices: 70, edges: 150, levels: 40}    # It runs out of vertices.
  - {vertices: 1201, edges: 12001, levels: 5} # A frontier of more vertices than a block has threads.
  - {vertices: 12001, edges: 60000, levels: 8}  # And than a few blocks have.
  - {vertices: 511, edges: 510, levels: 2}    # A tree, with most of its vertices in one frontier.
round: {vertices: 1024, edges: 4096, levels: 192}
timed: {vertices: 2^22, edges: 2^25, levels: 192}
baseline: reference
bytes: 4 * (2 * vertices + edges)
