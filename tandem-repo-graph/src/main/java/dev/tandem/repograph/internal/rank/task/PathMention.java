package dev.tandem.repograph.internal.rank.task;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file that a task points to, by the end of its path.
 *
 * @param line 0 if none is given
 * @param function empty if none is given
 * @param trace which of the task's stack traces it is a frame of, from 0; or {@link #NO_TRACE}
 */
public record PathMention(String path, int line, String function, int trace, Zone zone) {
    public static final int NO_TRACE = -1;

    private static final int MAX_PLACES = 400;
    private static final Pattern JVM_FRAME = Pattern.compile(
            "(?<![\\w$.])([\\w$.]++)(?:<\\w++>)?\\(([\\w$]++\\.(?:java|kt|scala|groovy)):(\\d{1,7})\\)");
    private static final Pattern PATH = Pattern.compile("(?<![\\p{L}\\w./\\\\@+-])[\\p{L}\\w./\\\\@+-]++");
    private static final Pattern FILE_NAME =
            Pattern.compile(".*([^./]\\.\\p{Alpha}\\w{0,9}|/[^/]++)|\\.\\w++|[A-Z]\\w*file");
    private static final Pattern POSITION =
            Pattern.compile("(?:(?:\", line |:line |:|#L|\\(| line )(\\d{1,7}))?(?:[,:]? in [`']?([\\w<>.]++))?");
    private static final Pattern NEW_TRACE = Pattern.compile("\\s*+(Caused by|Traceback).*");

    /** In the task's order, except that each trace starts at its innermost frame. */
    static List<PathMention> find(List<TaskLine> lines) {
        List<PathMention> places = new ArrayList<>();
        List<PathMention> outermostFirst = new ArrayList<>();
        int trace = 0;
        for (TaskLine line : lines) {
            if (NEW_TRACE.matcher(line.text()).matches()) {
                flush(outermostFirst, places);
                trace++;
            }
            for (PathMention place : inLine(line, trace)) {
                (place.trace() != NO_TRACE && place.path().endsWith(".py") ? outermostFirst : places).add(place);
            }
        }
        flush(outermostFirst, places);
        return places.stream().distinct().limit(MAX_PLACES).toList();
    }

    private static void flush(List<PathMention> outermostFirst, List<PathMention> places) {
        Collections.reverse(outermostFirst);
        places.addAll(outermostFirst);
        outermostFirst.clear();
    }

    private static List<PathMention> inLine(TaskLine line, int trace) {
        List<PathMention> places = new ArrayList<>();
        for (Matcher frame = JVM_FRAME.matcher(line.text()); frame.find(); ) {
            List<String> names = List.of(frame.group(1).split("\\.", -1));
            int method = frame.group().contains("<") ? names.size() - 2 : names.size() - 1;
            int type = Math.max(0, names.size() - 2);
            String path = String.join("/", names.subList(0, type)) + "/" + frame.group(2);
            places.add(new PathMention(
                    path, Integer.parseInt(frame.group(3)), names.get(Math.max(0, method)), trace, line.zone()));
        }
        if (!places.isEmpty()) {
            return places;
        }
        for (Matcher word = PATH.matcher(line.text()); word.find(); ) {
            String path = word.group().replace('\\', '/').replaceFirst("(?<!\\.)\\.++$", "");
            Matcher position =
                    POSITION.matcher(line.text()).region(word.end(), line.text().length());
            if (FILE_NAME.matcher(path).matches() && position.lookingAt()) {
                int number = position.group(1) == null ? 0 : Integer.parseInt(position.group(1));
                String function = position.group(2) == null ? "" : position.group(2);
                boolean isFrame = position.group().startsWith("\"")
                        || line.text().strip().startsWith("at ")
                        || (line.zone() == Zone.CODE && (number > 0 || !function.isEmpty()));
                places.add(new PathMention(path, number, function, isFrame ? trace : NO_TRACE, line.zone()));
            }
        }
        return places;
    }
}
