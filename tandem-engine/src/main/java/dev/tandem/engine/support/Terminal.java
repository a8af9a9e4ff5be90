package dev.tandem.engine.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.Programs;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Model.CommandSpec;

/** A command's output. Text from files and models is printed without the control characters that drive a terminal. */
public final class Terminal {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\n\t]]");

    /** What could also reorder or hide text, and so make one command look like another. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\n\\t]]");

    private final PrintWriter out;
    private final PrintWriter err;

    public Terminal(CommandSpec command) {
        out = command.commandLine().getOut();
        err = command.commandLine().getErr();
    }

    /** For what a person is asked to approve: every character that cannot be seen is spelt out. */
    public static String exact(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(match -> "<U+%04X>".formatted(match.group().codePointAt(0)));
    }

    /** Whether these file descriptors are all a terminal's. Java's console speaks only of input and output together. */
    public static boolean isAttached(int... descriptors) {
        String test = IntStream.of(descriptors)
                .mapToObj(number -> "test -t " + number)
                .collect(Collectors.joining(" && "));
        try {
            return new ProcessBuilder(Programs.installed().require("sh").toString(), "-c", test)
                            .inheritIO()
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException noShell) {
            return console().isPresent();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** UTF-8, but for a Windows console, which reads and shows text in a code page of its own. */
    public static Charset charset() {
        return Folders.isWindows(FileSystems.getDefault())
                ? console().map(Console::charset).orElse(UTF_8)
                : UTF_8;
    }

    /** Java 22 to 24 give a console even for pipes, and {@code isTerminal} tells them apart. */
    private static Optional<Console> console() {
        return Optional.ofNullable(System.console()).filter(console -> {
            try {
                return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
            } catch (ReflectiveOperationException beforeJava22) {
                return true;
            }
        });
    }

    public static String inert(String text) {
        return CONTROL.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
    }

    public void say(String text) {
        out.println(inert(text));
        out.flush();
    }

    /** Prints a patch exactly, so that it applies, unless it goes to a screen. */
    public void patch(String text) {
        out.print(CONTROL.matcher(text).find() && isAttached(1) ? inert(text) : text);
        out.flush();
    }

    public void complain(String text) {
        err.println(inert(text));
        err.flush();
    }

    /** In ASCII, which reads the same in any locale. */
    public void json(Object json) {
        try {
            say(new ObjectMapper()
                    .writerWithDefaultPrettyPrinter()
                    .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                    .writeValueAsString(json));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Rows of equal length, in aligned columns. */
    public void table(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                line.append(row.get(i).replaceAll("\\s", " "))
                        .append(" ".repeat(widths[i] - row.get(i).length() + 2));
            }
            say(line.toString().stripTrailing());
        }
    }
}
