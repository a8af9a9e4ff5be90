package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Impact;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.Results;
import java.io.PrintWriter;
import picocli.CommandLine.Command;

@Command(name = "impact", description = "Says what a change may affect, and why.")
public final class ImpactCommand extends ChangeCommand {
    @Override
    void print(RepoGraph graph, PrintWriter out) {
        Impact impact = graph.impact(query());
        out.println("Changed files: " + impact.changedFiles().size());
        section("Uses what changed", impact.directlyAffected(), out);
        section("Imports it, or depends on it through others", impact.importNeighbors(), out);
        section("Config and docs", impact.configOrDocs(), out);
        section("Tests", impact.testTargets(), out);
        impact.gaps().forEach(this::note);
    }

    private static void section(String heading, Results<AffectedFile> files, PrintWriter out) {
        out.println("\n" + heading + ":");
        printAll(files, ChangeCommand::line, out);
    }

    @Override
    String asTool(ObjectNode arguments) {
        fill(arguments);
        return "repo.impact";
    }
}
