package dev.tandem.providers.internal.http;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** How long to wait before another attempt. */
final class Backoff {
    private static final long FIRST_MILLIS = 500;
    private static final int MAX_DOUBLINGS = 4;
    private static final double JITTER = 0.25;
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");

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
