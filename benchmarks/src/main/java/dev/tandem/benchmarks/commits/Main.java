package dev.tandem.benchmarks.commits;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.benchmarks.localization.Case;
import dev.tandem.benchmarks.localization.Mirrors;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "benchmarks/run commits",
        mixinStandardHelpOptions = true,
        description =
                "Prints as cases the newest commits that change only templates, components, styles, SQL or config.")
public final class Main implements Runnable {
    private static final Pattern RESOURCE = Pattern.compile(
            "(?!(.*/)?(\\.|docs?/|tests?/|examples?/)).*(\\.(html|erb|vue|s?css|less|sql|properties|ya?ml)|Mapper\\.xml)");

    private static final Pattern HUNK = Pattern.compile("(?m)^@@ -(\\d+)(?:,(\\d+))? ");
    private static final Pattern CHORE = Pattern.compile("(?i)\\b(bump|merge|release|revert|upgrade|version)\\b");
    private static final int MAX_FILES = 2;
    private static final int MIN_WORDS = 5;

    @Parameters(index = "0", description = "The repository's name, as OWNER/NAME.")
    private String repo = "";

    @Parameters(index = "1", description = "A clone of it.")
    private Path clone = Path.of("");

    @Option(names = "--count", description = "At most this many cases (default: ${DEFAULT-VALUE}).")
    private int count = 25;

    @Option(names = "--from", description = "The newest commit to look at (default: ${DEFAULT-VALUE}).")
    private String from = "HEAD";

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public void run() {
        String log = Mirrors.git(
                clone, "log", "--no-merges", "--no-renames", "-n5000", "--name-status", "--format=%x00%H %P%n%s", from);
        Arrays.stream(log.split("\0", -1))
                .map(commit -> commit.lines().filter(line -> !line.isEmpty()).toList())
                .filter(Main::isCase)
                .limit(count)
                .forEach(lines -> System.out.println(asCase(lines)));
    }

    /** The lines are the commit's ids, its subject, and its changes. */
    private static boolean isCase(List<String> lines) {
        return lines.size() > 2
                && lines.size() <= 2 + MAX_FILES
                && lines.get(1).split(" ", -1).length >= MIN_WORDS
                && !CHORE.matcher(lines.get(1)).find()
                && lines.stream()
                        .skip(2)
                        .allMatch(change -> change.startsWith("M\t")
                                && RESOURCE.matcher(change.substring(2)).matches());
    }

    private ObjectNode asCase(List<String> lines) {
        String[] ids = lines.get(0).split(" ", -1);
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("id", ids[0])
                .put("source", Case.RESOURCE_COMMITS)
                .put("repo", repo)
                .put("base_commit", ids[1])
                .put("task", lines.get(1));
        for (String change : lines.subList(2, lines.size())) {
            String path = change.substring(2);
            json.put("language", RepoPaths.extension(path))
                    .withArrayProperty("gold_files")
                    .add(path);
            ArrayNode ranges = json.withObjectProperty("gold_lines").putArray(path);
            HUNK.matcher(Mirrors.git(clone, "diff", "--unified=0", ids[1], ids[0], "--", path))
                    .results()
                    .forEach(hunk -> {
                        int first = Math.max(1, Integer.parseInt(hunk.group(1)));
                        int length = hunk.group(2) == null ? 1 : Math.max(1, Integer.parseInt(hunk.group(2)));
                        ranges.addArray().add(first).add(first + length - 1);
                    });
        }
        return json;
    }
}
