// Exact betweenness, along the edges that a shortest path can take.
// Parameters: graph
// Columns: the lists nodes and values
CALL gds.betweenness.stream($graph, {
  relationshipTypes: ['ROUTE'], relationshipWeightProperty: 'weight',
  concurrency: 1, logProgress: false
}) YIELD nodeId, score
RETURN collect(nodeId) AS nodes, collect(score) AS values
