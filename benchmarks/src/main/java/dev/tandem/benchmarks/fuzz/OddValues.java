package dev.tandem.benchmarks.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Most changes to bytes only break JSON. This keeps it sound, and gives one member a value that nobody expects. */
final class OddValues {
    private static final Pattern VALUE = Pattern.compile("(?<=\":)(\"[^\"]*+\"|-?\\d++|true|false|null|\\{}|\\[])");
    private static final List<String> ODD = List.of(
            "-1",
            "0",
            "2147483648",
            "9223372036854775807",
            "1e999",
            "null",
            "true",
            "[]",
            "[null]",
            "{}",
            "\"\"",
            "\" \"",
            "\"\\u0000\"",
            "\"\\ud800\"",
            "\"../..\"",
            "\"+1000000000-12-31T23:59:59Z\"",
            "\"" + "x".repeat(9000) + "\"");

    private OddValues() {}

    /** The same input always gives the same result, which for one in four is the input itself. */
    static byte[] into(byte[] data) {
        Random random = new Random(Arrays.hashCode(data));
        String text = new String(data, ISO_8859_1);
        List<MatchResult> values = VALUE.matcher(text).results().toList();
        if (values.isEmpty() || random.nextInt(4) == 0) {
            return data;
        }
        MatchResult value = values.get(random.nextInt(values.size()));
        return (text.substring(0, value.start()) + ODD.get(random.nextInt(ODD.size())) + text.substring(value.end()))
                .getBytes(ISO_8859_1);
    }
}
