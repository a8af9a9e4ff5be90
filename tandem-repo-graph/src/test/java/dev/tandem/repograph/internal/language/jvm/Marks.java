package dev.tandem.repograph.internal.language.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Fixture;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Checks a project that states its own calls. {@code //3} at the end of a line numbers the declarations on it, and
 * {@code //> 3 1} says what a line calls, in order. {@code 3?} is inferred and {@code 3??} ambiguous. A line without
 * such a comment must call nothing.
 */
public final class Marks {
    private static final Pattern DECLARATION = Pattern.compile("//(\\d+)$");
    private static final String CALLS = " //> ";

    private Marks() {}

    public static void check(String project) {
        Map<String, String> files = Fixture.files(project);
        Fixture fixture = Fixture.of(files);
        Sources sources = fixture.sources();
        files.forEach((path, text) -> {
            List<Link> links = fixture.linker().uses(sources.file(path));
            List<String> lines = text.lines().toList();
            List<String> found = new ArrayList<>();
            for (String line : lines) {
                int number = found.size() + 1;
                String calls = links.stream()
                        .filter(link -> link.relation() == Relation.CALLS && link.line() == number)
                        .map(link -> mark(link, sources, files))
                        .collect(Collectors.joining(" "));
                found.add(line.split(CALLS, -1)[0] + (calls.isEmpty() ? "" : CALLS + calls));
            }
            assertThat(found.stream().filter(line -> !lines.contains(line)))
                    .as("the lines of %s that call something else", path)
                    .isEmpty();
        });
    }

    private static String mark(Link link, Sources sources, Map<String, String> files) {
        Definition target = sources.facts(link.targetFile()).definitions().get(link.target());
        String line =
                files.get(sources.path(link.targetFile())).lines().toList().get(target.line() - 1);
        Matcher number = DECLARATION.matcher(line);
        String doubt = switch (link.confidence()) {
            case EXTRACTED -> "";
            case INFERRED -> "?";
            case AMBIGUOUS -> "??";
        };
        return (number.find() ? number.group(1) : target.qualifiedName()) + doubt;
    }
}
