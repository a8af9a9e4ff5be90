package dev.tandem.benchmarks.javac;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Java sources, with the libraries that javac needs in order to understand them. */
public record Corpus(String name, Path root, String classPath) {
    private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:";

    /** A Maven project's folder, or {@code group:artifact:version} for a sources jar. */
    public static Corpus of(String given, Path work) throws IOException, InterruptedException {
        Path project = Path.of(given.replace(':', '_')).toAbsolutePath().normalize();
        if (Files.isRegularFile(project.resolve("pom.xml"))) {
            String name = project.getFileName().toString();
            return new Corpus(name, project, classPath(project, Files.createDirectories(work.resolve(name))));
        }
        String[] parts = given.split(":", -1);
        if (parts.length != 3 || !given.matches("[\\w.:-]+")) {
            throw new IOException(given + " is neither a folder with a pom.xml nor group:artifact:version");
        }
        Path folder = Files.createDirectories(work.resolve(parts[1] + "-" + parts[2]));
        Path sources = folder.resolve("sources");
        if (!Files.isDirectory(sources)) {
            Files.writeString(folder.resolve("pom.xml"), """
                    <project>
                      <modelVersion>4.0.0</modelVersion>
                      <groupId>corpus</groupId><artifactId>corpus</artifactId><version>1</version>
                      <dependencies><dependency>
                        <groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>
                      </dependency></dependencies>
                    </project>
                    """.formatted(parts[0], parts[1], parts[2]));
            maven(folder, "unpack", "-Dartifact=" + given + ":jar:sources", "-DoutputDirectory=" + sources);
        }
        return new Corpus(parts[1] + " " + parts[2], sources, classPath(folder, folder));
    }

    private static String classPath(Path project, Path folder) throws IOException, InterruptedException {
        Path file = folder.resolve("class-path.txt");
        if (!Files.exists(file)) {
            maven(project, "build-classpath", "-Dmdep.outputFile=" + file);
        }
        return Files.readString(file).strip();
    }

    private static void maven(Path project, String goal, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("mvn", "--quiet", "--batch-mode", PLUGIN + goal));
        command.addAll(List.of(options));
        if (new ProcessBuilder(command)
                        .directory(project.toFile())
                        .inheritIO()
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException(String.join(" ", command) + " failed in " + project);
        }
    }
}
