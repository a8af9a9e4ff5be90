package dev.tandem.repograph.internal.language.script;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tags of a JSDoc or PHPDoc comment. */
public final class DocComment {
    public static final DocComment NONE = new DocComment(List.of());

    private static final Pattern TAG = Pattern.compile("(?<=[\\s*])@([\\w-]+)[ \\t]*");
    private static final Pattern NAME = Pattern.compile("[\\s\\[&.]{0,20}([\\w$.]*)");

    /**
     * One tag: its kind, a type that JSDoc puts in braces and PHPDoc does not, and often a name.
     *
     * @param name the word after the type
     * @param text all that follows the tag's own name
     */
    public record Tag(String kind, String type, String name, String text) {}

    private final List<Tag> tags;

    private DocComment(List<Tag> tags) {
        this.tags = tags;
    }

    public static DocComment of(String comment) {
        if (comment.indexOf('@') < 0) {
            return NONE;
        }
        List<Tag> tags = new ArrayList<>();
        Matcher matcher = TAG.matcher(comment);
        for (boolean found = matcher.find(); found; ) {
            String kind = matcher.group(1);
            int start = matcher.end();
            found = matcher.find();
            tags.add(tag(kind, comment.substring(start, found ? matcher.start() : comment.length())));
        }
        return new DocComment(tags);
    }

    /** The type ends at the brace that closes it or, if it has none around it, at a space outside any bracket. */
    private static Tag tag(String kind, String text) {
        boolean braced = text.startsWith("{");
        int end = 0;
        for (int depth = 0; end < text.length() && !(braced && end > 0 && depth == 0); end++) {
            char c = text.charAt(end);
            if (depth == 0 && Character.isWhitespace(c)) {
                break;
            }
            depth += (braced ? "{" : "{(<").indexOf(c) >= 0 ? 1 : (braced ? "}" : "})>").indexOf(c) >= 0 ? -1 : 0;
        }
        Matcher name = NAME.matcher(text).region(end, text.length());
        String type = braced ? text.substring(1, Math.max(1, end - 1)) : text.substring(0, end);
        return new Tag(kind, type, name.lookingAt() ? name.group(1) : "", text);
    }

    public List<Tag> tags() {
        return tags;
    }

    /** The type in the first tag of any of these kinds; empty if there is none. */
    public String type(String... kinds) {
        for (Tag tag : tags) {
            if (Arrays.asList(kinds).contains(tag.kind())) {
                return tag.type();
            }
        }
        return "";
    }

    /** The type of each documented parameter, by its name. */
    public Map<String, String> parameters() {
        Map<String, String> types = new HashMap<>();
        for (Tag tag : tags) {
            if (tag.kind().equals("param")) {
                types.putIfAbsent(tag.name(), tag.type());
            }
        }
        return types;
    }
}
