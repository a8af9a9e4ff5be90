package dev.tandem.core.agent;

import dev.tandem.core.agent.internal.ToolNames;
import dev.tandem.core.internal.frontmatter.Field;
import dev.tandem.core.internal.frontmatter.FrontMatterException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One item of a list of tools: {@code Read}, or {@code Bash(git:*)}, which covers only some calls. */
record ToolEntry(String name, List<String> arguments) {
    private static final int MAX_LENGTH = 1000;
    private static final Pattern FORM = Pattern.compile("([\\p{L}\\d_*@][\\p{L}\\d_*@./: -]*?) *(?:\\((.+)\\))?");
    private static final Pattern SPACE_OUTSIDE_PARENTHESES = Pattern.compile(" ++(?![^()]*+\\))");

    static List<ToolEntry> listedIn(Field field) throws FrontMatterException {
        List<ToolEntry> entries = new ArrayList<>();
        for (String item : field.list()) {
            if (item.length() > MAX_LENGTH) {
                throw field.error("an item of '%s' is longer than %s characters".formatted(field.key(), MAX_LENGTH));
            }
            for (String word : words(item)) {
                Matcher form = FORM.matcher(word);
                if (!form.matches()) {
                    throw field.error("'%s' in '%s' is not the name of a tool".formatted(word, field.key()));
                }
                entries.add(new ToolEntry(form.group(1), arguments(form.group(1), form.group(2))));
            }
        }
        return entries;
    }

    /** {@code Read Grep} is two tools, but {@code Team Docs} is one, and {@code all but bash} does not grant bash. */
    private static List<String> words(String item) {
        List<String> words = List.of(SPACE_OUTSIDE_PARENTHESES.split(item));
        boolean allTools = words.stream().allMatch(word -> ToolNames.isKnown(word.replaceFirst("\\(.*", "")));
        return allTools && !words.contains("*") ? words : List.of(item);
    }

    private static List<String> arguments(String name, @Nullable String inParentheses) {
        if (inParentheses == null || inParentheses.strip().equals("*")) {
            return List.of();
        }
        String text = inParentheses.strip();
        if (ToolNames.resolve(name).contains("task")) {
            return Field.split(text);
        }
        if (text.endsWith(":*")) {
            String command = text.substring(0, text.length() - 2);
            return List.of(command, command + " *");
        }
        return List.of(text);
    }

    boolean coversEveryCall() {
        return arguments.isEmpty();
    }
}
