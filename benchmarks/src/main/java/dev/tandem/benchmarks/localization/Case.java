package dev.tandem.benchmarks.localization;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;

/** A task, the commit at which to ask, and what its real fix changed. */
public record Case(
        String id,
        String source,
        String repo,
        String commit,
        String language,
        String task,
        List<String> files,
        List<String> tests,
        List<Change> changes) {

    private static final String COMMITS = "commit-";

    /** The source of the cases that {@code benchmarks/run commits} draws. */
    public static final String RESOURCE_COMMITS = COMMITS + "resources";

    /** Lines that the fix changed, both ends included. */
    public record Change(String file, int first, int last) {}

    /** Reads a file with one JSON object on each line. */
    public static List<Case> read(Path file) throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<Case> cases = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            JsonNode node = json.readTree(line);
            List<Change> changes = new ArrayList<>();
            node.path("gold_lines")
                    .properties()
                    .forEach(lines -> lines.getValue()
                            .forEach(range -> changes.add(new Change(
                                    lines.getKey(),
                                    range.path(0).asInt(),
                                    range.path(1).asInt()))));
            cases.add(new Case(
                    node.path("id").asText(),
                    node.path("source").asText(),
                    node.path("repo").asText(),
                    node.path("base_commit").asText(),
                    node.path("language").asText(),
                    node.path("task").asText(),
                    texts(node.path("gold_files")),
                    texts(node.path("gold_tests")),
                    changes));
        }
        return cases;
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** Some real issues, always the same ones. */
    public static List<Case> draw(List<Case> cases, int count) {
        List<Case> shuffled =
                new ArrayList<>(cases.stream().filter(Case::isRealIssue).toList());
        Collections.shuffle(shuffled, new Random(1));
        return shuffled.subList(0, Math.min(count, shuffled.size()));
    }

    public static Map<String, List<Case>> byRepo(List<Case> cases) {
        Map<String, List<Case>> groups = new LinkedHashMap<>();
        cases.forEach(each ->
                groups.computeIfAbsent(each.repo(), repo -> new ArrayList<>()).add(each));
        return groups;
    }

    /** The rows of a report: the real issues, those of each language, and each source of commits. */
    public static Map<String, Predicate<Case>> groups(List<Case> cases) {
        Map<String, Predicate<Case>> groups = new LinkedHashMap<>();
        groups.put("real issues", Case::isRealIssue);
        cases.stream()
                .filter(Case::isRealIssue)
                .map(Case::language)
                .distinct()
                .sorted()
                .forEach(language -> groups.put(
                        "  " + language,
                        each -> each.isRealIssue() && each.language().equals(language)));
        cases.stream()
                .filter(each -> !each.isRealIssue())
                .map(Case::source)
                .distinct()
                .sorted()
                .forEach(source -> groups.put(
                        source.substring(COMMITS.length()),
                        each -> each.source().equals(source)));
        return groups;
    }

    /** Tasks made from commit messages flatter the history signals, so they are reported apart. */
    public boolean isRealIssue() {
        return !source.startsWith(COMMITS);
    }

    /** A mirror named {@code owner__name} counts as its original's, and Bugs.jar mirrors Apache's. */
    public String owner() {
        String name = repo.substring(repo.indexOf('/') + 1);
        String owner =
                name.contains("__") ? name.substring(0, name.indexOf("__")) : repo.substring(0, repo.indexOf('/'));
        return owner.equals("bugs-dot-jar") ? "apache" : owner;
    }

    public boolean changes(String file, int first, int last) {
        return changes.stream()
                .anyMatch(change -> change.file().equals(file) && change.first() <= last && first <= change.last());
    }
}
