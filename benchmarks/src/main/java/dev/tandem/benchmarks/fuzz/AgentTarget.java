package dev.tandem.benchmarks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.agent.AgentClasses;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Problem;
import dev.tandem.core.agent.Skills;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Any bytes load as an agent, a skill and a class, or become a problem with a line. None throws, and a file with CRLF
 * line ends reads like one with LF.
 */
public final class AgentTarget {
    private static final Path FILE = Scratch.empty("agents").resolve("a").resolve("SKILL.md");

    private AgentTarget() {}

    static List<String> seeds() {
        return List.of(
                "---\nname: r\ndescription: Reviews: a change\nmode: primary\ntools: [read, scan, \"Bash(git diff:*)\"]\n---\nText\n",
                "---\ntools: {bash: false, \"mcp__g__*\": true}\npermission:\n  bash: {\"*\": ask, \"git *\": allow}\n  edit: deny\n---\n",
                "---\nsteps: 3\ntemperature: 0.5\nhidden: yes\nmodel: [a, b]\n---\n",
                "\uFEFF---\nallowed-tools: Read, Bash(a, b) Grep\ndisallowedTools:\n  - Bash(rm:*)\npermissionMode: plan\n---\n",
                "---\nagents: [x]\nskills: y\nuser-invocable: false\nmaxTurns: '2'\ndisable: false\n...\n",
                "---\na: &a [1, {b: c}]\nd: *a\n<<: {e: !!str 1}\ndescription: |\n  two\n  lines\n? [k]\n: v\nreadonly: true\n---\n",
                "---\nname: “c”\ndescription: >-\n\td\nicon: x\ncolor: '#fff'\nprovider: claude\npermissions: edit\nboss: true\n---\nDo",
                "name: s\nmode: subagent\n\n# No front matter\n");
    }

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Scratch.write(FILE, data);
        check(Agents.builder().folder(FILE).build().problems());
        check(Skills.builder().folder(FILE).build().problems());
        check(AgentClasses.load(FILE, Skills.none()).problems());

        String text = new String(data, UTF_8).replace("\r", "");
        if (!reading(text).equals(reading(text.replace("\n", "\r\n")))) {
            throw new AssertionError("With CRLF, " + reading(text) + " became " + reading(text.replace("\n", "\r\n")));
        }
    }

    private static List<?> reading(String text) {
        Agents agents = Agents.builder().text("a", text).build();
        return List.of(
                agents.problems(),
                agents.list().stream()
                        .map(agent -> List.of(agent.name(), agent.description(), agent.mode()))
                        .toList());
    }

    private static void check(List<Problem> problems) {
        for (Problem problem : problems) {
            if (problem.line() < 1
                    || problem.message().isBlank()
                    || problem.message().equals("null")) {
                throw new AssertionError("This names no line, or no cause: " + problem);
            }
        }
    }
}
