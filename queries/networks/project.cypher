// Project some topics' backbones side by side, each under a label of its own: as directed BIGRAM
// edges, as undirected LINK edges, and as the ROUTE edges that a shortest path can take, whose
// weight is their length. Our own numbers, in a fixed order, keep results repeatable.
// Parameters: graph, configuration,
//             parts (maps of label, type, and the lists sources, targets and weights)
UNWIND $parts AS part
WITH part.label AS label, part.type AS type,
     part.sources AS sources, part.targets AS targets, part.weights AS weights
UNWIND range(0, size(weights) - 1) AS i
WITH gds.graph.project(
  $graph, sources[i], targets[i],
  {
    sourceNodeLabels: label, targetNodeLabels: label, relationshipType: type,
    relationshipProperties: {weight: weights[i]}
  },
  $configuration
) AS projected
RETURN projected.nodeCount AS nodes
