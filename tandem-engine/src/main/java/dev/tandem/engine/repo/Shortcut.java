package dev.tandem.engine.repo;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * The commonest command lines, read without picocli, which takes a fifth of a bundle's time to start: {@code bundle} or
 * {@code index}, with no flag but {@code --repo} and {@code --json}.
 */
public final class Shortcut {
    private final RepoCommand command;

    private Shortcut(RepoCommand command) {
        this.command = command;
    }

    /** Empty for any other line, and so for every mistake. */
    public static Optional<Shortcut> of(String... arguments) {
        Iterator<String> rest = List.of(arguments).iterator();
        String name = rest.hasNext() ? rest.next() : "";
        List<String> words = new ArrayList<>();
        String repo = null;
        boolean json = false;
        while (rest.hasNext()) {
            String argument = rest.next();
            if (argument.equals("--json") && !json) {
                json = true;
            } else if (argument.equals("--repo") && repo == null && rest.hasNext()) {
                repo = rest.next();
            } else {
                words.add(argument);
            }
        }
        boolean fits = words.isEmpty() ? name.equals("index") : name.equals("bundle");
        if (!fits || words.stream().anyMatch(Shortcut::isFlag) || (repo != null && isFlag(repo))) {
            return Optional.empty();
        }
        RepoCommand command = words.isEmpty() ? new IndexCommand() : new BundleCommand(words);
        command.repo = repo == null ? null : Path.of(repo);
        command.json = json;
        return Optional.of(new Shortcut(command));
    }

    private static boolean isFlag(String argument) {
        return argument.startsWith("-");
    }

    public void run(PrintWriter out, PrintWriter err) throws IOException, InterruptedException {
        command.run(out, err);
    }
}
