package dev.tandem.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Keeps the manual's table of limits and their tests from drifting apart. */
class LimitsTableTest {
    private static final Path PROJECT = Path.of("..");
    private static final Pattern TEST =
            Pattern.compile("(?ms)^( +)@(?:Parameterized)?Test\\b.*?void (\\w+)\\(.*?^\\1}");
    private static final Pattern NAME = Pattern.compile("`(\\w+\\.\\w+)`");
    private static final Pattern NUMBER = Pattern.compile("(\\d[\\d,_]*(?:\\.\\d+)?)");

    /** The source of every test, by {@code Class.method}. */
    private static final Map<String, String> TESTS = new HashMap<>();

    private static String table;

    @BeforeAll
    static void read() throws IOException {
        table = Files.readString(PROJECT.resolve("docs/reference/limits.md"));
        try (Stream<Path> files = Files.walk(PROJECT)) {
            for (Path file : files.filter(path -> path.toString().matches(".*(Test|IT)\\.java"))
                    .toList()) {
                String owner = file.getFileName().toString().replace("java", "");
                TEST.matcher(Files.readString(file))
                        .results()
                        .forEach(test -> TESTS.put(owner + test.group(2), test.group()));
            }
        }
    }

    private static List<String> all(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(found -> found.group(1)).toList();
    }

    private static List<BigDecimal> numbers(String text) {
        return all(NUMBER, text).stream()
                .map(number -> new BigDecimal(number.replaceAll("[,_]", "")))
                .toList();
    }

    @Test
    void everyRowNamesTestsThatUseItsNumbersOrTheNextOnes() {
        List<String[]> rows = table.lines()
                .filter(line -> line.matches("\\| (?!\\*\\*|What ).*"))
                .map(line -> line.split("\\|", -1))
                .toList();
        assertThat(rows).hasSizeGreaterThan(100);

        SoftAssertions.assertSoftly(softly -> rows.forEach(row -> {
            String what = row[1].strip();
            String tests = row[4].strip();
            List<String> names = all(NAME, tests);
            softly.assertThat(names.isEmpty()).as(what).isEqualTo(tests.equals("None"));
            softly.assertThat(names).as(what).allMatch(TESTS::containsKey, "is a test");
            List<BigDecimal> used = names.stream()
                    .flatMap(name -> numbers(TESTS.getOrDefault(name, "")).stream())
                    .toList();
            if (tests.startsWith("`")) {
                softly.assertThat(numbers(row[2]))
                        .as(what)
                        .allMatch(n -> used.contains(n) || used.contains(n.add(BigDecimal.ONE)), "is in " + names);
            }
        }));
    }

    @Test
    void everyTestOfALimitIsInTheTable() {
        assertThat(all(NAME, table))
                .containsAll(TESTS.keySet().stream()
                        .filter(name -> name.contains("LimitsTest."))
                        .toList());
    }
}
