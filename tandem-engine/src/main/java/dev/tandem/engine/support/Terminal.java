package dev.tandem.engine.support;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.internal.files.Programs;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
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
    @SuppressWarnings("SystemConsoleNull") // Its successor, isTerminal, needs Java 22.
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
            return System.console() != null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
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
