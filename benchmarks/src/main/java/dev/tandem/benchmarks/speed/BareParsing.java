package dev.tandem.benchmarks.speed;

import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.SkippedFile;
import dev.tandem.repograph.internal.index.Workers;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.language.base.Language;
import dev.tandem.repograph.internal.scan.ContentKey;
import dev.tandem.repograph.internal.syntax.Grammar;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSLanguage;
import org.treesitter.TSParser;
import org.treesitter.TSReader;

/** The floor under a cold index: a JVM that reads files and parses them on all cores, and never looks at a tree. */
public final class BareParsing {
    private static final Languages LANGUAGES = Languages.load(BareParsing.class.getClassLoader());

    private BareParsing() {}

    /** The files that an index of the folder parses. Copies of one content are parsed once. */
    static List<String> files(Path repo) throws IOException {
        try (RepoGraph graph = RepoGraph.open(repo)) {
            Set<String> refused =
                    graph.summary().skipped().stream().map(SkippedFile::path).collect(Collectors.toSet());
            Map<ContentKey, String> files = new LinkedHashMap<>();
            for (String path : graph.paths()) {
                String language = LANGUAGES.idFor(path);
                if (LANGUAGES.isCode(language) && !refused.contains(path)) {
                    files.putIfAbsent(ContentKey.of(Files.readAllBytes(repo.resolve(path)), language), path);
                }
            }
            return List.copyOf(files.values());
        }
    }

    /** Takes a file that lists paths. */
    public static void main(String[] arguments) throws IOException {
        List<String> paths = Files.readAllLines(Path.of(arguments[0]));
        Map<Language, TSLanguage> grammars = new ConcurrentHashMap<>();
        Workers.run(Runtime.getRuntime().availableProcessors(), paths.size(), (done, total) -> {}, loop -> {
            try (TSParser parser = new TSParser()) {
                loop.accept(job -> {
                    Language language =
                            LANGUAGES.language(LANGUAGES.idFor(paths.get(job))).orElseThrow();
                    parser.setLanguage(grammars.computeIfAbsent(language, any -> load(language.grammar())));
                    parse(parser, Path.of(paths.get(job)));
                });
            }
        });
    }

    private static void parse(TSParser parser, Path file) {
        try {
            byte[] text = Files.readAllBytes(file);
            TSReader reader = (buffer, offset, position) -> {
                int length = Math.max(0, Math.min(buffer.length, text.length - offset));
                System.arraycopy(text, Math.min(offset, text.length), buffer, 0, length);
                return length;
            };
            parser.parse(new byte[16 << 10], null, reader, TSInputEncoding.TSInputEncodingUTF8)
                    .close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static TSLanguage load(Grammar grammar) {
        try (InputStream library = Grammar.class.getResourceAsStream("/META-INF/tandem/" + grammar.libraryPath())) {
            Path copy = Files.createTempFile("tandem-bare", ".so");
            copy.toFile().deleteOnExit();
            Files.copy(Objects.requireNonNull(library), copy, StandardCopyOption.REPLACE_EXISTING);
            return TSLanguage.load(copy.toString(), "tree_sitter_" + grammar.name());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
