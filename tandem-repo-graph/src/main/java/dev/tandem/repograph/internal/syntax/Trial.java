package dev.tandem.repograph.internal.syntax;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tandem.repograph.internal.syntax.guard.DeepStack;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.time.Duration;
import java.util.Objects;
import org.treesitter.TSParser;

/** Parses a text in a JVM of its own, to tell one that ends a process from one that was merely there when it was killed. */
final class Trial {
    private static final String STARTED = "started";
    private static final String ENDED = "ended";

    private Trial() {}

    /** False also if there could be no trial, as when these classes come from a jar inside a jar. */
    static boolean crashes(Grammar grammar, byte[] text, Duration limit) {
        String said = NativeLibraries.load(grammar.name(), grammar.library(), library -> {
            try {
                return run(library, grammar.entryPoint(), text, limit);
            } catch (IOException | URISyntaxException | RuntimeException e) {
                return "";
            }
        });
        return said.contains(STARTED) && !said.contains(ENDED);
    }

    private static String run(Path library, String entryPoint, byte[] text, Duration limit)
            throws IOException, URISyntaxException {
        ProcessBuilder java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:+IgnoreUnrecognizedVMOptions",
                        "-XX:+SuppressFatalErrorMessage",
                        "-XX:-CreateCoredumpOnCrash",
                        "-XX:-UsePerfData",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                        "-Duser.home=" + System.getProperty("user.home"),
                        "-cp",
                        home(Trial.class) + File.pathSeparator + home(TSParser.class),
                        Trial.class.getName(),
                        library.toString(),
                        entryPoint,
                        limit.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        // The host's options may name an agent or a port.
        java.environment().keySet().removeIf(name -> name.contains("JAVA") && name.endsWith("OPTIONS"));
        Process process = java.start();
        try (InputStream said = process.getInputStream()) {
            try (OutputStream asked = process.getOutputStream()) {
                asked.write(text);
            }
            return new String(said.readAllBytes(), US_ASCII);
        } finally {
            process.destroyForcibly();
        }
    }

    private static Path home(Class<?> type) throws URISyntaxException {
        CodeSource source = Objects.requireNonNull(type.getProtectionDomain().getCodeSource());
        return Path.of(source.getLocation().toURI());
    }

    /** Takes a grammar's library, its entry point and a time limit; and the text on standard input. */
    public static void main(String[] arguments) throws IOException {
        byte[] text = System.in.readAllBytes();
        Binding.LoadedGrammar grammar = JniBinding.create().load(Path.of(arguments[0]), arguments[1]);
        Binding.NativeParser parser = grammar.newParser();
        System.out.println(STARTED);
        try {
            Deadline deadline = new Deadline(Duration.parse(arguments[2]));
            DeepStack.call(text.length, () -> parser.parse(text, deadline, new TreeCopier(grammar.vocabulary(), text)));
        } finally {
            System.out.println(ENDED);
        }
    }
}
