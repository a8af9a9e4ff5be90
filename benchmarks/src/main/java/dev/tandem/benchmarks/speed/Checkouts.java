package dev.tandem.benchmarks.speed;

import dev.tandem.benchmarks.peer.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The repositories that are measured, each in a scratch folder. */
final class Checkouts {
    static final String GUAVA = "guava";

    private static final String GUAVA_VERSION = "32.0.1";

    private Checkouts() {}

    /** A fresh clone of whatever {@code source} has checked out. */
    static Path clone(Path source, Path target) throws IOException {
        delete(target);
        run(source, "git", "clone", "--quiet", "--shared", ".", target.toString());
        return target;
    }

    /** Guava and its test library in both flavours, from their sources jars, laid out as in its repository. */
    static Path guava(Path work) throws IOException {
        Path repo = work.resolve(GUAVA);
        if (!Files.isDirectory(repo.resolve(".git"))) {
            for (String artifact : List.of("guava", "guava-testlib")) {
                for (String flavour : List.of("jre", "android")) {
                    Path folder = repo.resolve((flavour.equals("jre") ? "" : "android/") + artifact + "/src");
                    run(
                            work,
                            "mvn",
                            "--quiet",
                            "--batch-mode",
                            "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:unpack",
                            "-Dartifact=com.google.guava:%s:%s-%s:jar:sources"
                                    .formatted(artifact, GUAVA_VERSION, flavour),
                            "-Dmdep.overWriteReleases=true",
                            "-DoutputDirectory=" + folder);
                }
            }
            run(repo, "git", "init", "--quiet");
            commitAll(repo);
        }
        return repo;
    }

    /** A clone that holds so many copies of the source, with its history. No two files have the same content. */
    static Path multiplied(Path source, Path target, int copies) throws IOException {
        clone(source, target);
        List<String> paths = List.of(run(target, "git", "ls-files", "-z").split("\0", 0));
        for (int copy = 1; copy < copies; copy++) {
            for (String path : paths) {
                Path file = target.resolve("copy" + copy).resolve(path);
                Files.createDirectories(Objects.requireNonNull(file.getParent()));
                if (Files.isRegularFile(target.resolve(path))) {
                    Files.copy(target.resolve(path), file);
                    Files.writeString(file, "\n".repeat(copy), StandardOpenOption.APPEND);
                }
            }
        }
        commitAll(target);
        return target;
    }

    private static void commitAll(Path repo) throws IOException {
        run(repo, "git", "add", ".");
        run(
                repo,
                "git",
                "-c",
                "user.name=Benchmark",
                "-c",
                "user.email=",
                "-c",
                "gc.auto=0",
                "commit",
                "--quiet",
                "--message=Add the files");
    }

    static double megabytes(Path... folders) throws IOException {
        long bytes = 0;
        for (Path folder : folders) {
            try (Stream<Path> files = Files.walk(folder)) {
                bytes += files.filter(Files::isRegularFile)
                        .mapToLong(file -> file.toFile().length())
                        .sum();
            }
        }
        return bytes / (double) (1 << 20);
    }

    static void delete(Path folder) throws IOException {
        Programs.output(new ProcessBuilder("rm", "-rf", folder.toString()), "");
    }

    static String run(Path folder, String... command) throws IOException {
        return Programs.output(new ProcessBuilder(command).directory(folder.toFile()), "");
    }
}
