package dev.tandem.repograph.internal.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Git;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files outside a folder's listing from which git decides what that listing is. They need not exist. */
final class GitInputs {
    private GitInputs() {}

    static List<Path> of(Path folder) {
        Git git = new Git(folder);
        List<String> names = new ArrayList<>(List.of(".git/info/exclude"));
        List<String> question = new ArrayList<>(List.of("rev-parse"));
        Stream.of("index", "info/exclude", "config", "shallow")
                .forEach(name -> question.addAll(List.of("--git-path", name)));
        question.add("--show-cdup");
        List<String> answers = lines(git.run(new byte[0], question));
        if (!answers.isEmpty()) {
            String wayUp = answers.get(answers.size() - 1);
            names.addAll(answers.subList(0, answers.size() - 1));
            for (String up = wayUp; up.startsWith("../"); up = up.substring("../".length())) {
                names.add(up + ".gitignore");
            }
            lines(git.run("config", "--path", "core.excludesFile"))
                    .forEach(name -> names.add(name.startsWith("/") ? name : wayUp + name));
            String home = variable("HOME").orElse("");
            String config = variable("XDG_CONFIG_HOME").orElse(home + "/.config");
            names.add(variable("GIT_CONFIG_GLOBAL").orElse(home + "/.gitconfig"));
            names.addAll(List.of(config + "/git/config", config + "/git/ignore"));
        }
        return names.stream()
                .map(name -> FileNames.resolve(folder, name).normalize())
                .toList();
    }

    private static List<String> lines(Optional<byte[]> output) {
        return output.map(bytes -> new String(bytes, UTF_8).lines().toList()).orElse(List.of());
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }
}
