package dev.tandem.examples.run;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.SpawnPolicy;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.Lineage;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import dev.tandem.testkit.model.SeenRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** A lead that can only delegate, and two workers that may write in the given folder. A script stands in for the model. */
public final class Team {
    private Team() {}

    public static void main(String[] args) throws InterruptedException, IOException {
        Agents agents = Agents.builder()
                .add(Agent.builder("lead")
                        .prompt("Split the work.")
                        .tools("task")
                        .build())
                .add(Agent.builder("writer")
                        .description("Writes one page.")
                        .tools("write")
                        .build())
                .build();

        try (Tandem tandem = Tandem.builder(ScriptedModel.of(Team::play))
                .workspace(args.length > 0 ? Path.of(args[0]) : Files.createTempDirectory("team"))
                .agents(agents)
                .policy(Policy.standard().allow("write", "*.md"))
                .spawnPolicy(SpawnPolicy.none().allowWider("lead", "writer").withMaxConcurrent(2))
                .build()) {
            System.out.println(tandem.run(
                    RunRequest.of("Write the manual").withAgent("lead").inSession("manual")));
            System.out.println(Lineage.below(tandem.sessions(), "manual"));
        }
    }

    private static Reply play(SeenRequest request) {
        if (!request.toolResults().isEmpty()) {
            return Reply.text(request.toolResults().stream()
                    .flatMap(result -> result.output().lines().limit(1))
                    .collect(Collectors.joining(" ")));
        }
        return request.toolNames().contains("task")
                ? Reply.call("task", "{\"agent\": \"writer\", \"prompt\": \"install\"}")
                        .andCall("task", "{\"agent\": \"writer\", \"prompt\": \"usage\"}")
                : Reply.call("write", "{\"path\": \"%s.md\", \"content\": \"# Draft\"}".formatted(request.userText()));
    }
}
