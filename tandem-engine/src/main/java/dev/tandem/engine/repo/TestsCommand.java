package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.RepoGraph;
import picocli.CommandLine.Command;

@Command(name = "tests", description = "Ranks the tests to run after a change, and gives the command that runs them.")
public final class TestsCommand extends ChangeCommand {
    @Override
    String answer(RepoGraph graph, int budgetChars) {
        return graph.testTargets(query()).toText(budgetChars);
    }

    @Override
    String asTool(ObjectNode arguments) {
        fill(arguments);
        return "repo.test_targets";
    }
}
