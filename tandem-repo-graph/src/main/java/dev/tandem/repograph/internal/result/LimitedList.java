package dev.tandem.repograph.internal.result;

import java.util.List;
import java.util.function.Predicate;

/** The part of a ranked list that is within a scope and a limit. */
public record LimitedList<T>(List<T> items, int omitted, int outsideScope) {
    public static <T> LimitedList<T> of(List<T> ranked, Predicate<? super T> inScope, int limit) {
        List<T> inside = ranked.stream().filter(inScope).toList();
        int kept = Math.min(limit, inside.size());
        return new LimitedList<>(
                List.copyOf(inside.subList(0, kept)), inside.size() - kept, ranked.size() - inside.size());
    }

    public static <T> LimitedList<T> empty(int outsideScope) {
        return new LimitedList<>(List.of(), 0, outsideScope);
    }
}
