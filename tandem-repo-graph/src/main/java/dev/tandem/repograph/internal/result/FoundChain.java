package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.Chain;
import dev.tandem.repograph.Edge;
import java.util.List;

public record FoundChain(List<Edge> edges) implements Chain {}
