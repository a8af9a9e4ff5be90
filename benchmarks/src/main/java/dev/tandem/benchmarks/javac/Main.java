package dev.tandem.benchmarks.javac;

import dev.tandem.benchmarks.Snapshots;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.language.Linker;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Scores the calls that we resolve without a build against those that javac resolves with one. */
@Command(
        name = "benchmarks/run javac",
        mixinStandardHelpOptions = true,
        description = "Scores our Java call edges against javac's.")
public final class Main implements Callable<Integer> {
    @Parameters(
            paramLabel = "SOURCES",
            description = "A Maven project's folder, or the group:artifact:version of a sources jar"
                    + " (default: Guava and Jackson Databind).")
    private List<String> corpora =
            List.of("com.google.guava:guava:33.4.8-jre", "com.fasterxml.jackson.core:jackson-databind:2.19.2");

    @Option(names = "--work", description = "Where to keep downloads and lists of misses (default: ${DEFAULT-VALUE}).")
    private Path work = Path.of(System.getProperty("user.home"), ".cache", "tandem", "benchmarks", "javac");

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.println(Score.heading());
        for (String given : corpora) {
            Corpus corpus = Corpus.of(given, work.toAbsolutePath());
            Score score = score(corpus);
            Files.write(work.resolve(corpus.name().replace(' ', '-') + "-misses.txt"), score.misses());
            System.out.println(score.row(corpus.name()));
        }
        System.out.println("\nThe misses are listed in " + work);
        return 0;
    }

    static Score score(Corpus corpus) throws IOException {
        Languages languages = Languages.load(Main.class.getClassLoader());
        Sources sources = Snapshots.of(corpus.root(), languages);
        List<String> paths = IntStream.range(0, sources.size())
                .mapToObj(sources::path)
                .filter(path -> path.endsWith(".java") && !path.endsWith("module-info.java"))
                .toList();
        return new Score(Compiler.analyze(corpus, paths), edges(languages.linker(sources), sources, paths));
    }

    private static List<Score.Edge> edges(Linker linker, Sources sources, List<String> paths) {
        List<Score.Edge> edges = new ArrayList<>();
        for (String path : paths) {
            for (Link link : linker.uses(sources.file(path))) {
                if (link.relation() == Relation.CALLS) {
                    Definition target =
                            sources.facts(link.targetFile()).definitions().get(link.target());
                    Call call = new Call(
                            path, link.line(), target.name(), sources.path(link.targetFile()), target.endLine());
                    edges.add(new Score.Edge(call, link.confidence()));
                }
            }
        }
        return edges;
    }
}
