package dev.tandem.benchmarks.survival;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A small git repository whose files call each other, and in which every edit changes some answer. */
record Project(Path root) {
    private static final int MODULES = 12;
    private static final List<Kind> KINDS = List.of(
            new Kind("src/co/Part$N.java", """
                    package co;
                    public class Part$N {
                      /** Drops expired entries, revision r$R. */
                      public static void resize() { Part$M.resize(); step$R(); }
                      static void step$R() {}
                    }
                    """),
            new Kind("pkg/part$N.py", """
                    from . import part$M
                    def resize():
                        part$M.resize()
                    def step$R():
                        pass
                    """),
            new Kind("docs/part$N.md", "# Part $N\n\n`Part$M` drops expired entries in `step$R`.\n"));

    private record Kind(String path, String text) {}

    static Project create(Path root, Random random) throws IOException, InterruptedException {
        Project project = new Project(Files.createDirectories(root));
        project.git("init", "-q");
        for (Kind kind : KINDS) {
            for (int module = 0; module < MODULES; module++) {
                project.write(kind, module, random);
            }
        }
        project.commit();
        return project;
    }

    /** Rewrites or deletes some files, and now and then commits. */
    void change(Random random) throws IOException, InterruptedException {
        for (int left = 1 + random.nextInt(2 * MODULES); left > 0; left--) {
            Path file = edit(random);
            if (random.nextInt(10) == 0) {
                Files.delete(file);
            }
        }
        if (random.nextInt(5) == 0) {
            commit();
        }
    }

    Path edit(Random random) throws IOException {
        return write(KINDS.get(random.nextInt(KINDS.size())), random.nextInt(MODULES), random);
    }

    private Path write(Kind kind, int module, Random random) throws IOException {
        Path file = root.resolve(kind.path().replace("$N", "" + module));
        Files.createDirectories(file.resolve("..").normalize());
        // Every revision has one length, so that an edit often leaves a file's size as it was.
        return Files.writeString(
                file,
                kind.text()
                        .replace("$N", "" + module)
                        .replace("$M", "" + random.nextInt(MODULES))
                        .replace("$R", "" + random.nextInt(100_000, 1_000_000)));
    }

    private void commit() throws IOException, InterruptedException {
        git("add", "src", "pkg", "docs");
        git("commit", "-q", "--allow-empty", "-m", "Resize drops expired entries");
    }

    private void git(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("git", "-C", root.toString()));
        for (String setting : List.of("user.name=t", "user.email=t@example.com", "commit.gpgsign=false", "gc.auto=0")) {
            command.addAll(List.of("-c", setting));
        }
        command.addAll(List.of(arguments));
        Programs.run(command);
    }
}
