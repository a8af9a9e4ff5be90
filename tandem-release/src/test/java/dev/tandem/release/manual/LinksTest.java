package dev.tandem.release.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.release.Checkout;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinksTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    @Test
    void everyLinkLeadsToAFileOrAHeading() {
        assertThat(Stream.concat(Block.pages().stream(), Stream.of("CHANGELOG.md"))
                        .flatMap(LinksTest::targets))
                .isNotEmpty()
                .allMatch(LinksTest::exists, "exists");
    }

    @Test
    void theReadmeLinksToEveryPage() {
        assertThat(Stream.concat(targets("README.md"), Stream.of("README.md"))).containsAll(Block.pages());
    }

    /** From the root, such as {@code docs/reference/tools.md#the-shell}. */
    private static Stream<String> targets(String page) {
        return LINK.matcher(Block.prose(page))
                .results()
                .map(link -> link.group(1))
                .map(link -> link.startsWith("#")
                        ? page + link
                        : Path.of(page)
                                .resolveSibling(link)
                                .normalize()
                                .toString()
                                .replace(File.separatorChar, '/'));
    }

    private static boolean exists(String target) {
        List<String> parts = List.of(target.split("#", 2));
        return Files.exists(Checkout.ROOT.resolve(parts.get(0)))
                && (parts.size() == 1 || anchors(parts.get(0)).contains(parts.get(1)));
    }

    private static List<String> anchors(String page) {
        return HEADING.matcher(Block.prose(page))
                .results()
                .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
                .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
                .toList();
    }
}
