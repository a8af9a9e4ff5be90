package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.RepoGraph;
import java.io.PrintWriter;
import picocli.CommandLine.Command;

@Command(name = "tests", description = "Ranks the tests to run after a change.")
public final class TestsCommand extends ChangeCommand {
    @Override
    void print(RepoGraph graph, PrintWriter out) {
        printAnswer(graph.testTargets(query()), ChangeCommand::line, out);
    }

    @Override
    String asTool(ObjectNode arguments) {
        fill(arguments);
        return "repo.test_targets";
    }
}
