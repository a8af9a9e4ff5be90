package dev.tandem.repograph.internal.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.syntax.Grammar;
import dev.tandem.repograph.internal.syntax.SyntaxParser;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * A project written as one text, in which a line {@code //- path} starts each file, with its facts and links as lines
 * that a test can compare. A link that is a guess ends in {@code (inferred)} or {@code (ambiguous)}.
 */
public final class Fixture {
    private static final String MARK = "//- ";

    private final Sources sources;
    private final Linker linker;

    public Fixture(Languages languages, Map<String, String> textsByPath) {
        sources = new MemorySources(languages, textsByPath);
        linker = languages.linker(sources);
    }

    public static Fixture of(String project) {
        return of(files(project));
    }

    public static Fixture of(Map<String, String> textsByPath) {
        return new Fixture(MemorySources.LANGUAGES, textsByPath);
    }

    public static Map<String, String> files(String project) {
        Map<String, String> files = new TreeMap<>();
        for (String part : ("\n" + project).split("\n" + MARK, -1)) {
            if (!part.isBlank()) {
                String[] pathAndText = (part + "\n").split("\n", 2);
                files.put(pathAndText[0].strip(), pathAndText[1]);
            }
        }
        return files;
    }

    /** The tree of a snippet, for whoever is writing a language. */
    public static String tree(String path, String text) {
        Languages languages = MemorySources.LANGUAGES;
        Grammar grammar =
                languages.language(languages.idFor(path)).orElseThrow().grammar();
        try (SyntaxParser parser = new SyntaxParser()) {
            return parser.parse(grammar, text.getBytes(UTF_8), Duration.ofMinutes(1))
                    .root()
                    .toString();
        }
    }

    public Sources sources() {
        return sources;
    }

    public Linker linker() {
        return linker;
    }

    public FileFacts facts(String path) {
        return sources.facts(file(path));
    }

    /** Each as {@code METHOD Lamp.turnOn 3-5}. */
    public List<String> definitions(String path) {
        return facts(path).definitions().stream()
                .map(each -> each.kind() + " " + each.qualifiedName() + " " + each.startLine() + "-" + each.endLine())
                .toList();
    }

    public List<String> signatures(String path) {
        return facts(path).definitions().stream().map(Definition::signature).toList();
    }

    /** Each as {@code co.Lamp -> co/Lamp.java}. */
    public List<String> imports(String path) {
        return linker.imports(file(path)).stream()
                .map(link -> link.name() + " -> " + sources.path(link.targetFile()) + doubt(link))
                .toList();
    }

    /** Each as {@code Room.enter -> co/Lamp.java:3 Lamp.turnOn}; from {@code <file>} outside any definition. */
    public List<String> links(String path, Relation relation) {
        int file = file(path);
        return linker.uses(file).stream()
                .filter(link -> link.relation() == relation)
                .map(link -> source(file, link) + " -> " + target(link) + doubt(link))
                .toList();
    }

    public List<String> calls(String path) {
        return links(path, Relation.CALLS);
    }

    public Fixture checkDefinitions(String path, String expectedLines) {
        return check(definitions(path), expectedLines);
    }

    public Fixture checkImports(String path, String expectedLines) {
        return check(imports(path), expectedLines);
    }

    public Fixture checkCalls(String path, String expectedLines) {
        return check(calls(path), expectedLines);
    }

    public Fixture checkLinks(String path, Relation relation, String expectedLines) {
        return check(links(path, relation), expectedLines);
    }

    private Fixture check(List<String> actual, String expectedLines) {
        assertThat(String.join("\n", actual)).isEqualTo(expectedLines.strip());
        return this;
    }

    private int file(String path) {
        int file = sources.file(path);
        assertThat(file).as("the fixture has a file %s", path).isNotEqualTo(Sources.NO_FILE);
        return file;
    }

    private String source(int file, Link link) {
        return link.from() == Link.WHOLE_FILE
                ? "<file>"
                : sources.facts(file).definitions().get(link.from()).qualifiedName();
    }

    private String target(Link link) {
        String path = sources.path(link.targetFile());
        if (link.target() == Link.WHOLE_FILE) {
            return path;
        }
        Definition target = sources.facts(link.targetFile()).definitions().get(link.target());
        return path + ":" + target.line() + " " + target.qualifiedName();
    }

    private static String doubt(Link link) {
        return link.confidence() == Confidence.EXTRACTED
                ? ""
                : " (" + link.confidence().name().toLowerCase(Locale.ROOT) + ")";
    }
}
