package dev.tandem.benchmarks.ctags;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.language.FactReader;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Compares the definitions that we read from a repository with those that Universal Ctags reads. */
@Command(
        name = "benchmarks/run ctags",
        mixinStandardHelpOptions = true,
        description = "Compares our symbols with Universal Ctags', and groups the differences by kind.")
public final class Main implements Callable<Integer> {
    private static final int MAX_FILE_BYTES = 2 << 20;

    @Parameters(index = "0", paramLabel = "REPO", description = "A repository or a folder.")
    private Path repository = Path.of(".");

    @Parameters(index = "1", paramLabel = "LANGUAGE", description = "A language id, such as go, cpp or csharp.")
    private String language = "";

    @Option(names = "--examples", description = "How many differences of each kind to show (default: 3).")
    private int examples = 3;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Languages languages = Languages.load(Main.class.getClassLoader());
        Workspace workspace = Workspace.at(repository);
        List<String> paths = workspace.list().stream()
                .filter(entry -> entry.size() <= MAX_FILE_BYTES)
                .map(Entry::path)
                .filter(path -> languages.idFor(path).equals(language))
                .toList();
        if (paths.isEmpty() || !Ctags.LANGUAGES.containsKey(language)) {
            System.err.printf(
                    "Error: %s has no %s files to compare. The languages are %s.%n",
                    repository, language, new TreeSet<>(Ctags.LANGUAGES.keySet()));
            return 2;
        }
        Map<String, List<Tag>> theirs = Ctags.read(workspace.root(), language, paths);
        Comparison comparison = new Comparison();
        try (FactReader reader = languages.newReader()) {
            for (String path : paths) {
                try {
                    byte[] text = TextFile.normalize(workspace.read(path, MAX_FILE_BYTES))
                            .orElseThrow(() -> new UnparsableException("binary"));
                    comparison.add(
                            path,
                            new String(text, UTF_8).lines().toList(),
                            reader.read(language, text).definitions(),
                            theirs.getOrDefault(path, List.of()));
                } catch (UnparsableException | IOException e) {
                    System.out.println("Skipped " + path + ": " + e.getMessage());
                }
            }
        }
        comparison.print(System.out, examples);
        return 0;
    }
}
