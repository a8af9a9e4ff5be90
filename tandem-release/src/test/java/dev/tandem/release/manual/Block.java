package dev.tandem.release.manual;

import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.release.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A fenced block of the manual.
 *
 * @param number counts the page's blocks of this language, from 1
 */
record Block(String page, String language, int number, String text) {
    private static final Pattern FENCED =
            Pattern.compile("^( *)(`{3,}|~{3,})(\\w*)[^\n]*\n(.*?)^ *\\2 *$", Pattern.MULTILINE | Pattern.DOTALL);

    /** A comment in a test's file that stands for a block, such as {@code // docs/reference/fleet.md java 2}. */
    static final Pattern HOLE = Pattern.compile("(?://|#) (\\S+\\.md \\w+ \\d+)$", Pattern.MULTILINE);

    /** Spring and LangChain4j applications, whose holes {@code .ci/frameworks/run} fills. */
    static final Path FRAMEWORKS = Checkout.ROOT.resolve(".ci/frameworks");

    /** The README and every page under {@code docs}, by their paths from the root. */
    static List<String> pages() {
        try {
            return Stream.concat(
                            Stream.of(Checkout.ROOT.resolve("README.md")),
                            Checkout.files(Checkout.ROOT.resolve("docs")).stream())
                    .map(page -> FileNames.relative(Checkout.ROOT, page))
                    .filter(page -> page.endsWith(".md"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Block> all() {
        return pages().stream().flatMap(page -> on(page).stream()).toList();
    }

    static List<Block> on(String page) {
        List<Block> blocks = new ArrayList<>();
        FENCED.matcher(read(page)).results().forEach(fence -> {
            String language = fence.group(3).isEmpty() ? "text" : fence.group(3);
            long before = blocks.stream()
                    .filter(block -> block.language.equals(language))
                    .count();
            String text = fence.group(4).indent(-fence.group(1).length());
            blocks.add(new Block(page, language, (int) before + 1, text));
        });
        return blocks;
    }

    /** A page without its blocks. */
    static String prose(String page) {
        return FENCED.matcher(read(page)).replaceAll("");
    }

    private static String read(String page) {
        try {
            return Files.readString(Checkout.ROOT.resolve(page));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The names of the blocks that the files below a folder have holes for. */
    static List<String> holesIn(Path folder, String fileEnding) throws IOException {
        List<String> holes = new ArrayList<>();
        for (Path file : Checkout.files(folder)) {
            if (file.toString().endsWith(fileEnding)) {
                HOLE.matcher(Files.readString(file)).results().forEach(hole -> holes.add(hole.group(1)));
            }
        }
        return holes;
    }

    static Block named(String name) {
        return all().stream()
                .filter(block -> block.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The manual has no block " + name));
    }

    /** Shown output, in which {@code …} stands for anything. */
    static Pattern pattern(String shown) {
        return Pattern.compile(Pattern.quote(shown.strip()).replace("…", "\\E.*\\Q"), Pattern.DOTALL);
    }

    /** Such as {@code docs/reference/fleet.md java 2}. */
    String name() {
        return page + " " + language + " " + number;
    }

    boolean isJava() {
        return language.equals("java");
    }

    boolean isShell() {
        return language.equals("sh") || language.equals("console");
    }
}
