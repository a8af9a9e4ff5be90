package dev.tandem.repograph.rank.task;

import dev.tandem.repograph.scan.Role;
import java.util.List;
import java.util.Set;

/**
 * What a task's text says, whatever the repository.
 *
 * @param topics the roles of the files that the work is on
 * @param isCut whether the middle of a very long text went unread
 */
public record Task(Words words, List<Name> names, List<Place> places, Set<Role> topics, boolean isCut) {
    public static Task parse(String text) {
        List<Line> lines = Line.split(text);
        return new Task(
                new Words(lines),
                Name.find(lines),
                Place.find(lines),
                Topics.of(lines.isEmpty() ? "" : lines.get(0).text()),
                Line.isCut(text));
    }
}
