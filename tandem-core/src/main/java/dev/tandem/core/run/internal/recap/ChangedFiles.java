package dev.tandem.core.run.internal.recap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tandem.core.internal.text.LenientJson;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a session's log names the files that a call changed. {@code write} and {@code edit} say so in their first line.
 * Any other result, such as a command's or a subagent's, gains a note.
 */
public final class ChangedFiles {
    private static final Pattern WRITTEN =
            Pattern.compile("(?m)(?:Created|Replaced) (.+)\\.$|Edited (.+) in \\d+ places?\\.$");
    private static final String NOTE = "\n\nChanged files: ";
    private static final int MAX_NOTED_FILES = 100;
    private static final int MAX_NOTED_FOLDERS = 50;

    private ChangedFiles() {}

    /** What to add to a result, so that it names these files. Beyond a hundred, it names their folders. */
    public static String note(String tool, String output, List<String> changed) {
        if (changed.isEmpty() || written(tool, output).equals(changed)) {
            return "";
        }
        int unnamed = Math.max(0, changed.size() - MAX_NOTED_FILES);
        ArrayNode names = JsonNodeFactory.instance.arrayNode();
        PathLists.folders(changed.subList(0, unnamed), MAX_NOTED_FOLDERS).forEach(names::add);
        changed.subList(unnamed, changed.size()).forEach(names::add);
        return NOTE + names;
    }

    /** The files that a result names, and the folders, which end in a slash. */
    static List<String> in(String tool, String output) {
        List<String> paths = new ArrayList<>(written(tool, output));
        int note = output.lastIndexOf(NOTE);
        if (note >= 0) {
            String line =
                    output.substring(note + NOTE.length()).lines().findFirst().orElse("");
            LenientJson.parse(line).valueStream().filter(JsonNode::isTextual).forEach(name -> paths.add(name.asText()));
        }
        return paths;
    }

    private static List<String> written(String tool, String output) {
        Matcher said = WRITTEN.matcher(output);
        return (tool.equals("write") || tool.equals("edit")) && said.lookingAt()
                ? List.of(said.group(said.group(1) == null ? 2 : 1))
                : List.of();
    }
}
