package dev.tandem.examples.run;

import dev.tandem.core.model.Model;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Tandem;
import dev.tandem.providers.Providers;
import dev.tandem.repograph.RepoGraph;
import java.nio.file.Path;

/** A whole coding agent. Its arguments are a provider, a model, a folder and a task. */
public final class CodingAgent {
    private CodingAgent() {}

    public static void main(String[] args) throws InterruptedException {
        Model model = Providers.discover().model(args[0], args[1]);
        Path repo = Path.of(args[2]);
        try (RepoGraph graph = RepoGraph.open(repo);
                Tandem tandem = Tandem.builder(model)
                        .workspace(repo)
                        .tools(graph.tools())
                        .policy(Policy.standard().allow("edit").allow("write").allow("bash", "mvn *"))
                        .build()) {
            System.out.println(tandem.run(args[3]));
        }
    }
}
