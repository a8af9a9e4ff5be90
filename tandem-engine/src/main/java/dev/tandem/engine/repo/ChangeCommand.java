package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.ImpactQuery;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that asks about a change. */
abstract class ChangeCommand extends QueryCommand {
    @Parameters(paramLabel = "FILE", description = "Changed files or folders, relative to the repository.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--since",
            paramLabel = "REF",
            description = "Take the changes from git: every line changed here since this commit or branch.")
    private @Nullable String since;

    @Override
    final void prepare() {
        if (files.isEmpty() == (since == null)) {
            throw new IllegalArgumentException(
                    "Name the changed files or give --since REF" + (files.isEmpty() ? "" : ", but not both"));
        }
    }

    final ImpactQuery query() {
        return bounded(since == null ? ImpactQuery.of(files) : ImpactQuery.since(since));
    }

    final void fill(ObjectNode arguments) {
        files.forEach(bounded(arguments).put("since", since).putArray("changed_files")::add);
    }
}
