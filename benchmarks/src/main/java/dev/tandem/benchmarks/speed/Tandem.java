package dev.tandem.benchmarks.speed;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Our programs: the engine as its launcher starts it, and JVMs of the benchmark's own. */
record Tandem(Path launcher, Path cache) {
    ProcessBuilder command(Path repo, String... arguments) {
        List<String> line = new ArrayList<>(List.of(launcher.toString()));
        line.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(line).directory(repo.toFile());
        builder.environment().put("TANDEM_CACHE_DIR", cache.toString());
        return builder;
    }

    static ProcessBuilder java(Path repo, String... arguments) {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path")));
        line.addAll(List.of(arguments));
        return new ProcessBuilder(line).directory(repo.toFile());
    }
}
