package dev.tandem.engine;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the manual's table of limits with the code's constants. The resource {@code limits.txt} pairs them. */
class LimitsTableTest {
    private static final Pattern TEST =
            Pattern.compile("(?ms)^( +)@(?:Parameterized)?Test\\b.*?void (\\w+)\\(.*?^\\1}");
    private static final Pattern QUANTITY =
            Pattern.compile("(\\d[\\d,_]*(?:\\.\\d+)?)(?: ([KMG]i?B|minute|hour|s\\b))?");

    /** Such as {@code Git.TIME_LIMIT}, {@code Limits.standard().steps} or {@code Nearness.NEIGHBOURS*2}. */
    private static final Pattern CONSTANT = Pattern.compile("([\\w$]+)\\.(?:(\\w+)\\(\\)\\.)?(\\w+)(?:\\*(\\d+))?");

    private static final Map<String, List<JavaClass>> CLASSES = ArchitectureTest.CODE.stream()
            .collect(groupingBy(type -> type.getName().replaceFirst(".*\\.", "")));

    /** The source of every test, by {@code Class.method}. */
    private static final Map<String, String> TESTS = new HashMap<>();

    record Row(String what, String limit, List<String> constants, List<String> tests) {}

    @BeforeAll
    static void readTests() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(".."))) {
            for (Path file : files.filter(path -> path.toString().matches(".*(Test|IT)\\.java"))
                    .toList()) {
                String owner = file.getFileName().toString().replace("java", "");
                TEST.matcher(Files.readString(file))
                        .results()
                        .forEach(test -> TESTS.put(owner + test.group(2), test.group()));
            }
        }
    }

    static List<Row> rows() throws IOException {
        List<String[]> table = cells("../docs/reference/limits.md", "\\| (?!What \\|).*");
        List<String[]> pairs = cells("src/test/resources/limits.txt", "[^#].*");
        assertThat(pairs.stream().map(pair -> pair[0]))
                .as("limits.txt has a line for each row")
                .containsExactlyElementsOf(table.stream().map(row -> row[1]).toList());
        return IntStream.range(0, table.size())
                .mapToObj(
                        i -> new Row(table.get(i)[1], table.get(i)[2], words(pairs.get(i)[1]), words(pairs.get(i)[2])))
                .toList();
    }

    private static List<String[]> cells(String file, String rowPattern) throws IOException {
        return Files.readAllLines(Path.of(file)).stream()
                .filter(line -> line.matches(rowPattern))
                .map(line -> line.split(" *\\| *", -1))
                .toList();
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" "));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void aRowGivesTheCodesNumbers(Row row) throws ReflectiveOperationException {
        List<MatchResult> quantities = QUANTITY.matcher(row.limit()).results().toList();
        assertThat(row.constants()).hasSameSizeAs(quantities);
        assertThat(row.tests()).allMatch(TESTS::containsKey, "is a test");

        for (int i = 0; i < quantities.size(); i++) {
            BigDecimal number = number(quantities.get(i));
            String constant = row.constants().get(i);
            if (constant.equals("-")) {
                assertThat(row.tests().stream()
                                .flatMap(test ->
                                        QUANTITY.matcher(TESTS.get(test)).results()))
                        .map(LimitsTableTest::number)
                        .containsAnyOf(number, number.add(BigDecimal.ONE));
            } else if (!constant.equals("?")) {
                long unit =
                        constant.endsWith("_MIB") ? 1 : unit(quantities.get(i).group(2));
                assertThat(value(constant))
                        .as(constant)
                        .isEqualByComparingTo(number.multiply(BigDecimal.valueOf(unit)));
            }
        }
    }

    @Test
    void everyTestOfALimitHasARow() throws IOException {
        assertThat(rows().stream().flatMap(row -> row.tests().stream()))
                .containsAll(TESTS.keySet().stream()
                        .filter(name -> name.contains("LimitsTest."))
                        .toList());
    }

    private static BigDecimal number(MatchResult quantity) {
        return new BigDecimal(quantity.group(1).replaceAll("[,_]", ""));
    }

    /** In bytes or seconds. */
    private static long unit(String name) {
        return switch (String.valueOf(name)) {
            case "KB", "KiB" -> 1 << 10;
            case "MB", "MiB" -> 1 << 20;
            case "GB", "GiB" -> 1 << 30;
            case "minute" -> 60;
            case "hour" -> 3600;
            default -> 1;
        };
    }

    private static BigDecimal value(String constant) throws ReflectiveOperationException {
        MatchResult parts = CONSTANT.matcher(constant).results().findFirst().orElseThrow();
        List<JavaClass> owners = CLASSES.getOrDefault(parts.group(1), List.of()).stream()
                .filter(type -> parts.group(2) != null
                        || type.tryGetField(parts.group(3)).isPresent())
                .toList();
        assertThat(owners).as("the classes that have %s", constant).hasSize(1);
        Class<?> type = owners.get(0).reflect();
        Object instance =
                parts.group(2) == null ? null : type.getMethod(parts.group(2)).invoke(null);
        Field field = (instance == null ? type : instance.getClass()).getDeclaredField(parts.group(3));
        field.setAccessible(true);
        Object value = field.get(instance);
        return new BigDecimal(String.valueOf(value instanceof Duration time ? time.toSeconds() : value))
                .multiply(new BigDecimal(parts.group(4) == null ? "1" : parts.group(4)));
    }
}
