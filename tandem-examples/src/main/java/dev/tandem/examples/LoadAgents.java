package dev.tandem.examples;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Skills;
import java.io.PrintStream;
import java.nio.file.Path;

/** The agent loader alone: a workspace's agents and skills, and one agent from a string. */
public final class LoadAgents {
    private static final String REVIEWER = """
            ---
            mode: primary
            tools: Read, Grep, Bash(git diff:*)
            ---
            Review the change for bugs.
            """;

    private LoadAgents() {}

    public static void main(String[] args) {
        run(Path.of(args.length > 0 ? args[0] : "."), System.out);
    }

    static void run(Path workspace, PrintStream out) {
        Agents agents =
                Agents.builder().workspace(workspace).text("reviewer", REVIEWER).build();
        agents.problems().forEach(out::println);

        Agent reviewer = agents.primary("reviewer");
        out.println("Agents: " + agents.list());
        out.println("Skills: " + Skills.load(workspace).list());
        out.println("The reviewer may edit: " + reviewer.allowsTool("edit"));
        out.println("Its rules: " + reviewer.permissions());
    }
}
