package dev.tandem.repograph.internal.rank.task;

import dev.tandem.repograph.internal.history.Citations;
import dev.tandem.repograph.internal.scan.FileRole;
import java.util.List;
import java.util.Set;

/**
 * What a task's text says, whatever the repository.
 *
 * @param citations the terms of the issues and commits that it cites
 * @param topics the roles of the files that the work is on
 * @param resources the kinds of resource that the title speaks of
 * @param isCut whether the middle of a very long text went unread
 */
public record Task(
        Words words,
        List<NameMention> names,
        List<PathMention> places,
        List<Integer> citations,
        Set<FileRole> topics,
        Set<ResourceKind> resources,
        boolean isCut) {
    private static final int MAX_CITATIONS = 50;

    public static Task parse(String text) {
        List<TaskLine> lines = TaskLine.split(text);
        String title = lines.isEmpty() ? "" : lines.get(0).text();
        return new Task(
                new Words(lines),
                NameMention.find(lines),
                PathMention.find(lines),
                lines.stream()
                        .flatMapToInt(line -> Citations.in(line.text()))
                        .distinct()
                        .limit(MAX_CITATIONS)
                        .boxed()
                        .toList(),
                Topics.of(title),
                ResourceKind.in(title),
                TaskLine.isCut(text));
    }
}
