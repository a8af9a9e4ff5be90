package dev.tandem.repograph.internal.rank.task;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of a task that is worth reading. */
record TaskLine(String text, Zone zone) {
    private static final int HEAD_CHARS = 24_000;
    private static final int TAIL_CHARS = 8_000;
    private static final int MAX_TITLE_CHARS = 300;
    private static final int MAX_LINE_CHARS = 2_000;
    private static final Pattern CODE = Pattern.compile("(\t| {4}|>>>|\\$ |import |from \\S++ import ).*|.*[;{}]");

    private static final Pattern FRAME = Pattern.compile("\\s*+(at \\S.*:\\d.*|File \".*)");
    private static final Pattern JVM_FRAME =
            Pattern.compile("\\s*+at (?:[\\w.]++/)?(?:[a-z]\\w*+\\.)*+([\\w$.<>]++)\\(.*");

    boolean isFrame() {
        return FRAME.matcher(text).matches();
    }

    /** The text without links or digests, and of a JVM frame only the class and the method: its package is like every other's. */
    String withoutNoise() {
        Matcher frame = JVM_FRAME.matcher(text);
        return frame.matches() ? frame.group(1) : Noise.withoutDigests(Noise.withoutLinks(text));
    }

    static boolean isCut(String task) {
        return task.length() > HEAD_CHARS + TAIL_CHARS;
    }

    /** Of a very long task only the start and the end are read, since a log's last lines are those that matter. */
    static List<TaskLine> split(String task) {
        String text =
                isCut(task) ? task.substring(0, HEAD_CHARS) + "\n" + task.substring(task.length() - TAIL_CHARS) : task;
        String visible = Noise.withoutComments(text).strip();
        List<TaskLine> lines = new ArrayList<>();
        boolean fenced = false;
        for (String whole : (visible.isEmpty() ? text : visible).lines().toList()) {
            if (whole.strip().startsWith("```") && whole.indexOf("```") == whole.lastIndexOf("```")) {
                fenced = !fenced;
                continue;
            }
            for (int at = 0, end; at < whole.length(); at = end) {
                end = endOfPart(whole, at, lines.isEmpty() ? MAX_TITLE_CHARS : MAX_LINE_CHARS);
                String part = whole.substring(at, end).stripTrailing();
                if (lines.isEmpty()) {
                    lines.add(new TaskLine(part, Zone.TITLE));
                } else if (fenced || CODE.matcher(part).matches()) {
                    lines.add(new TaskLine(part, Zone.CODE));
                } else if (!Noise.isBoilerplate(part.strip())) {
                    lines.add(new TaskLine(part, Zone.PROSE));
                }
            }
        }
        return lines;
    }

    private static int endOfPart(String line, int start, int maxChars) {
        if (line.length() - start <= maxChars) {
            return line.length();
        }
        int space = line.lastIndexOf(' ', start + maxChars);
        return space > start ? space : start + maxChars;
    }
}
