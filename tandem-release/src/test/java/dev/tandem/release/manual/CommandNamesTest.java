package dev.tandem.release.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.tandem.engine.Main;
import dev.tandem.release.Checkout;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A command that no test can run, or that is quoted in a sentence, must at least name what exists. */
class CommandNamesTest {
    private static final Pattern QUOTED =
            Pattern.compile("`((?:(?:\\w+=\\S+ )*benchmarks/run|(?:bin/)?tandem-engine|mvn) [^`]+|\\.ci/[^`]+)`");
    private static final Path BENCHMARKS = Checkout.ROOT.resolve("benchmarks/src/main/java/dev/tandem/benchmarks");

    static Stream<Command> commands() {
        Stream<Command> quoted = Block.pages().stream()
                .flatMap(page -> QUOTED.matcher(Block.prose(page))
                        .results()
                        .map(span -> new Command(page, span.group(1).replace('\n', ' '))));
        return Stream.concat(Command.inBlocks().filter(command -> command.kind() != Command.Kind.RUN), quoted);
    }

    @ParameterizedTest
    @MethodSource
    void commands(Command command) throws Exception {
        switch (command.kind()) {
            case RUN -> checkEngine(command);
            case BENCHMARK -> checkBenchmark(command);
            case MAVEN -> checkMaven(command);
            case CI -> checkScript(command);
            case INSTALL -> checkSyntax(command);
        }
    }

    private static void checkSyntax(Command command) throws Exception {
        assumeFalse(OS.WINDOWS.isCurrentOs(), "The manual's scripts are for a POSIX shell");
        assertThat(new ProcessBuilder("bash", "-n", "-c", command.text())
                        .start()
                        .waitFor())
                .as("the syntax of %s", command)
                .isZero();
    }

    private static void checkEngine(Command command) {
        List<String> path = new ArrayList<>();
        String help = help(path);
        for (String word : command.words().subList(1, command.words().size())) {
            if (!word.matches("[a-z]+") || !help.contains("\nCommands:")) {
                break;
            }
            assertThat(help).as("%s", command).containsPattern("\n  " + word + "\\b");
            path.add(word);
            help = help(path);
        }
        for (String flag : command.longFlags()) {
            assertThat(help).as("%s", command).containsPattern(flag + "(?![\\w-])");
        }
    }

    private static String help(List<String> subcommand) {
        StringWriter text = new StringWriter();
        String[] arguments =
                Stream.concat(subcommand.stream(), Stream.of("--help")).toArray(String[]::new);
        assertThat(Main.run(new PrintWriter(text), new PrintWriter(text), arguments))
                .as("%s", text)
                .isZero();
        return text.toString().replace(System.lineSeparator(), "\n");
    }

    /** A flag is declared in the benchmark's own package, or in a class that it takes options from. */
    private static void checkBenchmark(Command command) throws IOException {
        if (command.words().size() == 1 || command.words().get(1).equals("NAME")) {
            return;
        }
        Path folder = BENCHMARKS.resolve(command.words().get(1));
        assertThat(folder.resolve("Main.java")).as("%s", command).exists();
        String main = Files.readString(folder.resolve("Main.java"));
        StringBuilder source = new StringBuilder("\"--help\"");
        for (Path file : Checkout.files(BENCHMARKS)) {
            String name = BENCHMARKS.relativize(file).toString().replace(".java", ";");
            if (file.startsWith(folder) || main.contains(name.replace(File.separatorChar, '.'))) {
                source.append(Files.readString(file));
            }
        }
        assertThat(command.longFlags())
                .as("%s", command)
                .allMatch(flag -> source.toString().contains('"' + flag + '"'));
    }

    private static void checkMaven(Command command) throws IOException {
        String pom = Files.readString(Checkout.ROOT.resolve("pom.xml"));
        List<String> words = command.words();
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            if (word.equals("-pl")) {
                assertThat(pom).contains("<module>" + words.get(++i) + "</module>");
            } else if (word.startsWith("-P")) {
                Stream.of(word.substring(2).split(","))
                        .forEach(profile -> assertThat(pom).contains("<id>" + profile + "</id>"));
            } else if (word.matches("-D(it\\.)?test=.*")) {
                Stream.of(word.replaceFirst(".*=", "").split(",")).forEach(CommandNamesTest::checkTest);
            } else {
                assertThat(word)
                        .as("%s", command)
                        .matches("compile|exec:java|test|package|verify|install|deploy|-am|-q|-D.+|\\*");
            }
        }
    }

    private static void checkTest(String name) {
        assertThat(Checkout.ROOT)
                .isDirectoryRecursivelyContaining("glob:**/src/test/**/" + name.replaceFirst("#.*", "") + ".java");
    }

    private static void checkScript(Command command) throws IOException {
        Path script = Checkout.ROOT.resolve(command.words().get(0));
        assertThat(script).as("%s", command).exists();
        for (String flag : command.longFlags()) {
            assertThat(Files.readString(script)).contains(flag);
        }
    }
}
