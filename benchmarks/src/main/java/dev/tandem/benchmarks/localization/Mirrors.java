package dev.tandem.benchmarks.localization;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import picocli.CommandLine.Option;

/** The options that say where the cases and their repositories are. */
public final class Mirrors {
    @Option(
            names = "--cases",
            required = true,
            description = "A file of cases, one JSON object a line. May be repeated.")
    private List<Path> cases = List.of();

    @Option(
            names = "--repos",
            required = true,
            description = "A folder with a clone of each repository, as OWNER+NAME or OWNER+NAME/repo.")
    private Path repos = Path.of("");

    @Option(names = "--work", description = "A folder for checkouts and caches (default: ${DEFAULT-VALUE}).")
    private Path work = Path.of(System.getProperty("java.io.tmpdir"), "tandem-localization");

    public List<Case> cases() throws IOException {
        List<Case> all = new ArrayList<>();
        for (Path file : cases) {
            all.addAll(Case.read(file));
        }
        return all;
    }

    public Path work() {
        return work;
    }

    public Path cache(String repo) {
        return work.resolve("cache").resolve(repo);
    }

    /** A clone of our own, which shares the mirror's objects and has nothing checked out at first. */
    public Path clone(String repo) {
        String name = repo.replace('/', '+');
        Path mirror = Files.isDirectory(repos.resolve(name).resolve("repo"))
                ? repos.resolve(name).resolve("repo")
                : repos.resolve(name);
        Path clone = work.resolve(name).toAbsolutePath();
        if (!Files.isDirectory(mirror)) {
            throw new IllegalArgumentException("No clone of " + repo + " at " + mirror);
        }
        if (!Files.isDirectory(clone)) {
            git(mirror, "clone", "--quiet", "--shared", "--no-checkout", ".", clone.toString());
        }
        return clone;
    }

    /** In the order of their commits, so that few files change from one to the next. */
    public static List<Case> inOrder(Path clone, List<Case> cases) {
        Map<String, String> times = new HashMap<>();
        cases.forEach(
                each -> times.put(each.commit(), git(clone, "show", "--no-patch", "--format=%cI", each.commit())));
        return cases.stream()
                .sorted(Comparator.comparing((Case each) -> times.getOrDefault(each.commit(), ""))
                        .thenComparing(Case::id))
                .toList();
    }

    /** Git complains of a mirror that lacks a few very large files, but checks out the rest; so HEAD is checked. */
    public static void checkOut(Path clone, String commit) {
        git(clone, "checkout", "--quiet", "--force", "--detach", commit);
        if (!git(clone, "rev-parse", "HEAD").startsWith(commit)) {
            throw new IllegalStateException("Could not check out " + commit + " in " + clone);
        }
    }

    public static String git(Path folder, String... arguments) {
        List<String> command = new ArrayList<>(List.of("git"));
        command.addAll(List.of(arguments));
        try {
            Process git = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String output = new String(git.getInputStream().readAllBytes(), UTF_8);
            git.waitFor();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
