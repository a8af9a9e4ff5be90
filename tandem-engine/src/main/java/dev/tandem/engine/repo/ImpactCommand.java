package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.RepoGraph;
import picocli.CommandLine.Command;

@Command(name = "impact", description = "Says what a change may affect, and why.")
public final class ImpactCommand extends ChangeCommand {
    @Override
    String answer(RepoGraph graph, int budgetChars) {
        return graph.impact(query()).toText(budgetChars);
    }

    @Override
    String asTool(ObjectNode arguments) {
        fill(arguments);
        return "repo.impact";
    }
}
