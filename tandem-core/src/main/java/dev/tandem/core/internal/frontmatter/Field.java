package dev.tandem.core.internal.frontmatter;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A key and its value. Asking for a value in a shape that it lacks throws, naming the line and what was expected. */
public final class Field {
    private static final Pattern QUOTED = Pattern.compile("[\"“”„]([^\"“”„]*)[\"“”]|['‘’]([^'‘]*)['‘’]");

    private final String key;
    private final int line;
    private final FieldValue value;

    Field(String key, int line, FieldValue value) {
        this.key = key;
        this.line = line;
        this.value = value;
    }

    /** The text without a pair of quotes around it, whether straight or curly. */
    static String unquoted(String text) {
        Matcher quoted = QUOTED.matcher(text);
        return !quoted.matches() ? text : quoted.group(1) != null ? quoted.group(1) : quoted.group(2);
    }

    /** As written. Empty for an item of a list. */
    public String key() {
        return key;
    }

    public int line() {
        return line;
    }

    /** Whether the key has no value at all. {@code []} and {@code ""} are values. */
    public boolean isEmpty() {
        return value instanceof FieldValue.Nothing;
    }

    public boolean isMap() {
        return value instanceof FieldValue.Entries;
    }

    public boolean isList() {
        return value instanceof FieldValue.Items;
    }

    /** Whether YAML refused the value, so that it was read as plain text. */
    public boolean isMalformed() {
        return value instanceof FieldValue.Malformed;
    }

    /** Without the white space around it. Empty if there is no value. */
    public String text() throws FrontMatterException {
        if (isMap() || isList()) {
            throw expected("text");
        }
        return toString().strip();
    }

    public boolean bool() throws FrontMatterException {
        return switch (toString().strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "y", "1" -> true;
            case "false", "no", "off", "n", "0" -> false;
            default -> throw expected("true or false");
        };
    }

    public int integer() throws FrontMatterException {
        String text = toString().strip();
        if (!text.matches("[-+]?\\d{1,9}(\\.0{1,2})?")) {
            throw expected("a whole number");
        }
        return (int) Double.parseDouble(text);
    }

    /** A decimal comma is accepted, unless it could be a thousands separator. */
    public double number() throws FrontMatterException {
        String text = toString().strip();
        if (!text.matches("[-+]?(\\d{1,15}(\\.\\d*|,\\d{1,2})?|\\.\\d+)([eE][-+]?\\d{1,2})?")) {
            throw expected("a number");
        }
        return Double.parseDouble(text.replace(',', '.'));
    }

    /** The items of a YAML list, or of a text split at the commas and semicolons outside parentheses. */
    public List<String> list() throws FrontMatterException {
        if (value instanceof FieldValue.Items items) {
            List<String> texts = new ArrayList<>();
            for (Field item : items.items()) {
                if (item.isMap() || item.isList()) {
                    throw item.error("an item of '%s' is %s; expected text".formatted(key, item));
                }
                texts.add(item.text());
            }
            return texts.stream().filter(text -> !text.isEmpty()).toList();
        }
        if (isMap() || (value instanceof FieldValue.Malformed bad && bad.text().matches("(?s)[\\[{].*|.*\n.*"))) {
            throw expected("a list");
        }
        return split(toString());
    }

    /** Splits at the commas, semicolons and line ends outside parentheses. */
    public static List<String> split(String text) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (depth == 0 && ",;\n，".indexOf(c) >= 0) {
                items.add(text.substring(start, i));
                start = i + 1;
            }
        }
        items.add(text.substring(start));
        return items.stream()
                .map(item -> unquoted(item.strip()))
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** The items of a YAML list, whatever their shape. */
    public List<Field> items() throws FrontMatterException {
        if (value instanceof FieldValue.Items list) {
            return list.items();
        }
        throw expected("a list");
    }

    /** The entries of a map, in order. */
    public List<Field> entries() throws FrontMatterException {
        if (value instanceof FieldValue.Entries map) {
            return map.entries();
        }
        if (isEmpty()) {
            return List.of();
        }
        throw expected("a map");
    }

    public FrontMatterException error(String message) {
        return new FrontMatterException(line, message);
    }

    /** The error for a value that is not {@code what}, such as "a number". */
    public FrontMatterException expected(String what) {
        if (value instanceof FieldValue.Malformed bad) {
            return new FrontMatterException(bad.line(), "'%s' is %s; expected %s".formatted(key, bad.cause(), what));
        }
        String text = toString();
        return error("%s is \"%s\"; expected %s"
                .formatted(
                        key,
                        text.length() > 80 ? text.substring(0, text.offsetByCodePoints(0, 40)) + "…" : text,
                        what));
    }

    /** The value as text, with lists and maps on one line. */
    @Override
    public String toString() {
        if (value instanceof FieldValue.Items items) {
            return items.items().toString();
        }
        if (value instanceof FieldValue.Entries map) {
            return map.entries().stream()
                    .map(entry -> entry.key + ": " + entry)
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof FieldValue.Malformed bad) {
            return unquoted(bad.text());
        }
        return value instanceof FieldValue.Text text ? text.text() : "";
    }
}
