package dev.tandem.core.run.internal.recap;

import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.internal.text.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a {@link Recap} for a model, at several lengths. */
public final class RecapText {
    private static final int MAX_CHARS = 32_000;
    private static final Pattern LINE_BREAKS = Pattern.compile("[\\p{Cc}\\u2028\\u2029]+");

    /** How much one version holds. The characters are for each request or item. */
    private record Size(
            int firstChars,
            int later,
            int laterChars,
            int names,
            boolean wholePaths,
            int folders,
            int items,
            int itemChars) {}

    /** The files' names are the last to be given up, because nothing else in the window could stand in for them. */
    private static final List<Size> SIZES = List.of(
            new Size(Recap.MAX_REQUEST_CHARS, 5, 2000, 100, true, 200, 50, 300),
            new Size(4000, 5, 500, 100, false, 200, 50, 300),
            new Size(2000, 3, 300, 100, false, 200, 30, 120),
            new Size(1000, 2, 300, 100, false, 40, 20, 80),
            new Size(1000, 1, 300, 30, false, 10, 10, 80),
            new Size(400, 1, 100, 0, false, 5, 3, 80));

    private RecapText() {}

    /**
     * The versions, fullest first. There are none if there is nothing to say.
     *
     * @param keptRequest the position of a request that the window sends anyway
     */
    public static List<String> versions(Recap recap, long keptRequest) {
        return SIZES.stream()
                .map(size -> sections(recap, keptRequest, size))
                .filter(sections -> !sections.isEmpty())
                .map(sections -> Tags.around("omitted_messages", String.join("\n", sections)))
                .filter(text -> text.length() <= MAX_CHARS)
                .distinct()
                .toList();
    }

    private static List<String> sections(Recap recap, long keptRequest, Size size) {
        List<String> sections = new ArrayList<>();
        recap.requests().stream()
                .limit(1)
                .filter(first -> first.position() != keptRequest)
                .forEach(first ->
                        sections.add(Tags.around("first_request", Clip.counted(first.text(), size.firstChars))));
        List<Recap.Request> later = recap.requests().stream()
                .skip(1)
                .filter(request -> request.position() != keptRequest)
                .toList();
        last(later, size.later)
                .forEach(request ->
                        sections.add(Tags.around("later_request", Clip.counted(request.text(), size.laterChars))));

        List<String> named = last(
                recap.changed().stream().filter(path -> !path.endsWith("/")).toList(), size.names);
        List<String> rest = new ArrayList<>(recap.changed());
        rest.removeAll(named);
        addList(sections, "changed_files", size.wholePaths ? named : PathLists.byFolder(named));
        addList(sections, "folders_with_more_changed_files", PathLists.folders(rest, size.folders));

        List<String> items = new ArrayList<>();
        recap.todo().stream().limit(size.items).forEach(item -> items.add("- " + Clip.head(item, size.itemChars)));
        if (items.size() < recap.todo().size()) {
            items.add("and %d more".formatted(recap.todo().size() - items.size()));
        }
        addList(sections, "your_open_todo_items_then", items);
        return sections;
    }

    /** The lines come from the workspace or the model, so none may hold a tag and pose as the user's request. */
    private static void addList(List<String> sections, String name, List<String> lines) {
        if (!lines.isEmpty()) {
            sections.add(Tags.around(
                    name,
                    lines.stream()
                            .map(line ->
                                    LINE_BREAKS.matcher(line).replaceAll(" ").replace("<", "&lt;"))
                            .collect(Collectors.joining("\n"))));
        }
    }

    private static <T> List<T> last(List<T> items, int count) {
        return items.subList(Math.max(0, items.size() - count), items.size());
    }
}
