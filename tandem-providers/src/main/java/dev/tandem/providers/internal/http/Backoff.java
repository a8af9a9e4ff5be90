package dev.tandem.providers.internal.http;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How long to wait before another attempt. */
final class Backoff {
    private static final long FIRST_MILLIS = 500;
    private static final int MAX_DOUBLINGS = 4;
    private static final double JITTER = 0.25;
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");
    private static final Pattern STATED_WAIT = Pattern.compile(
            "(?:try again|retry) (?:in|after) (?=[\\d.]+ ?[hms])(?:(\\d{1,6})h)?(?:(\\d{1,6}) ?m(?!s|illi))?"
                    + "(?:(\\d{1,9}(?:\\.\\d+)?) ?(ms|milli|s))?",
            Pattern.CASE_INSENSITIVE);

    private Backoff() {}

    static Duration after(int earlierRetries) {
        long millis = FIRST_MILLIS << Math.min(earlierRetries, MAX_DOUBLINGS);
        return Duration.ofMillis(
                (long) (millis * (1 - ThreadLocalRandom.current().nextDouble(JITTER))));
    }

    /** The wait that the server asked for. */
    static Optional<Duration> asked(HttpHeaders headers) {
        return headers.firstValue("retry-after-ms")
                .flatMap(value -> number(value, 1))
                .or(() -> headers.firstValue("retry-after")
                        .flatMap(value -> number(value, 1000).or(() -> date(value))));
    }

    /** The wait that an error's text asks for, as in "try again in 1m4.5s". */
    static Optional<Duration> stated(String message) {
        Matcher wait = STATED_WAIT.matcher(message);
        if (!wait.find()) {
            return Optional.empty();
        }
        double millis = part(wait, 1) * 3_600_000
                + part(wait, 2) * 60_000
                + part(wait, 3) * ("s".equalsIgnoreCase(wait.group(4)) ? 1000 : 1);
        return Optional.of(Duration.ofMillis((long) Math.ceil(millis))).filter(time -> !time.isZero());
    }

    private static double part(Matcher wait, int group) {
        return wait.group(group) == null ? 0 : Double.parseDouble(wait.group(group));
    }

    private static Optional<Duration> number(String value, int millisEach) {
        return NUMBER.matcher(value).matches()
                ? Optional.of(Duration.ofMillis((long) (Double.parseDouble(value) * millisEach)))
                : Optional.empty();
    }

    private static Optional<Duration> date(String value) {
        try {
            Duration wait =
                    Duration.between(Instant.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from));
            return Optional.of(wait.isNegative() ? Duration.ZERO : wait);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
