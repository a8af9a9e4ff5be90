package dev.tandem.repograph.internal.language.javascript;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tandem.repograph.internal.language.facts.ByteRange;
import dev.tandem.repograph.internal.syntax.guard.Bytes;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The code in a Vue or Svelte file: its script elements, and the expressions of its markup as statements. Everything
 * else is blanked, so every byte keeps its offset and line.
 */
public final class ComponentFile {
    private static final Pattern TAG = Pattern.compile("<([A-Za-z][\\w.:-]*+)");
    private static final Pattern DIRECTIVE = Pattern.compile("(?:[:@]|v-(?!slot|for)).*");
    private static final Pattern SVELTE_KEYWORD =
            Pattern.compile("\\s*+(?:#if|:else if|#key|#each|#await|@html|@render|@attach)\\s");
    private static final Pattern SVELTE_BINDING = Pattern.compile("\\s(?:as|then|catch)\\b");

    /** An expression that starts like this would be read as a block or a declaration, or is none. */
    private static final Pattern NO_STATEMENT = Pattern.compile("\\s*+(?:[{#:/@.]|(?:async\\s++)?function\\b)");

    private final byte[] source;
    private final String text;
    private final byte[] code;
    private final boolean svelte;
    private String language = "";

    /** Where the next line that starts a script is. Markup that is left open ends there. */
    private int markupEnd;

    private ComponentFile(byte[] utf8, boolean svelte) {
        this.svelte = svelte;
        source = utf8;
        text = new String(utf8, ISO_8859_1);
        code = utf8.clone();
        Bytes.blank(code, 0, code.length);
        for (int at = 0; at < text.length(); ) {
            at = step(at);
        }
    }

    public static ComponentFile vue(byte[] utf8) {
        return new ComponentFile(utf8, false);
    }

    public static ComponentFile svelte(byte[] utf8) {
        return new ComponentFile(utf8, true);
    }

    public byte[] code() {
        return code;
    }

    /** The {@code lang} attribute of its script, in lower case; empty if there is none. */
    public String language() {
        return language;
    }

    private int step(int at) {
        if (at >= markupEnd) {
            int script = text.indexOf("\n<script", at + 1);
            markupEnd = script < 0 ? text.length() : script;
        }
        if (text.startsWith("<!--", at)) {
            return Bytes.after(source, at, "-->");
        }
        if (svelte && text.charAt(at) == '{') {
            return svelteExpression(at);
        }
        if (text.startsWith("{{", at)) {
            int end = at + 2;
            while (end < markupEnd && !text.startsWith("}}", end)) {
                end++;
            }
            vueExpression(at + 2, end);
            return end;
        }
        Matcher tag = text.charAt(at) == '<' ? TAG.matcher(text).region(at, text.length()) : null;
        return tag != null && tag.lookingAt() ? element(at, tag.group(1).toLowerCase(Locale.ROOT)) : at + 1;
    }

    /** Reads a start tag, and the content of an element that holds no markup. */
    private int element(int start, String name) {
        boolean script = name.equals("script");
        Map<String, ByteRange> attributes = new HashMap<>();
        int end = attributes(start + 1 + name.length(), attributes);
        if (end == markupEnd || text.charAt(end - 1) == '/' || !(script || name.equals("style"))) {
            if (script) {
                importSource(start, attributes);
            }
            return end + 1;
        }
        int close = endTag(end, name);
        String type = value(attributes.get("type"));
        String lang = value(attributes.get("lang"));
        if (script && (type.isEmpty() || type.equals("module") || type.endsWith("script")) && !lang.equals("coffee")) {
            language = lang.isEmpty() ? language : lang;
            importSource(start, attributes);
            keep(end + 1, close);
            code[end] = ';';
            if (close < code.length) {
                code[close] = ';';
            }
        }
        return close + 1;
    }

    private int endTag(int from, String name) {
        int at = text.indexOf("</", from);
        while (at >= 0 && !text.regionMatches(true, at + 2, name, 0, name.length())) {
            at = text.indexOf("</", at + 2);
        }
        return at < 0 ? text.length() : at;
    }

    /** Collects the quoted values, keeps the expressions among them, and gives the offset of the tag's last byte. */
    private int attributes(int from, Map<String, ByteRange> values) {
        int name = from;
        int at = from;
        while (at < markupEnd && text.charAt(at) != '>') {
            char c = text.charAt(at);
            if (svelte && c == '{') {
                at = svelteExpression(at);
            } else if ((c == '"' || c == '\'') && text.charAt(at - 1) == '=') {
                int end = valueEnd(at);
                String attribute = text.substring(name, at - 1);
                values.put(attribute, new ByteRange(at + 1, end));
                if (!svelte) {
                    directive(attribute, at + 1, end);
                }
                at = end + 1;
                name = at;
            } else {
                at++;
                name = c <= ' ' ? at : name;
            }
        }
        return Math.min(at, markupEnd);
    }

    private int valueEnd(int quote) {
        int at = quote + 1;
        while (at < markupEnd && text.charAt(at) != text.charAt(quote)) {
            at = svelte && text.charAt(at) == '{' ? svelteExpression(at) : at + 1;
        }
        return at;
    }

    private String value(@Nullable ByteRange range) {
        return range == null ? "" : text.substring(range.start(), range.end()).toLowerCase(Locale.ROOT);
    }

    /** A script's {@code src} becomes an import, whose keyword takes the place of the tag's name. */
    private void importSource(int tag, Map<String, ByteRange> attributes) {
        ByteRange path = attributes.get("src");
        if (path != null && path.end() < markupEnd) {
            System.arraycopy(";import".getBytes(ISO_8859_1), 0, code, tag, ";import".length());
            keep(path.start() - 1, path.end() + 1);
        }
    }

    private void directive(String attribute, int start, int end) {
        if (attribute.equals("v-for")) {
            String loop = text.substring(start, end);
            int keyword = Math.max(loop.indexOf(" in "), loop.indexOf(" of "));
            vueExpression(keyword < 0 ? end : start + keyword + " in ".length(), end);
        } else if (DIRECTIVE.matcher(attribute).matches()) {
            vueExpression(start, end);
        }
    }

    /** Two bytes before it and one after it are delimiters, which make room for parentheses. */
    private void vueExpression(int start, int end) {
        if (start < end && end < markupEnd && isOneExpression(start, end)) {
            keep(start, end);
            code[start - 2] = ';';
            code[start - 1] = '(';
            code[end] = ')';
        }
    }

    /** Gives the offset after its closing brace. */
    private int svelteExpression(int brace) {
        int end = closer(brace + 1, markupEnd);
        if (end == markupEnd) {
            return end;
        }
        Matcher keyword = SVELTE_KEYWORD.matcher(text).region(brace + 1, end);
        int start = keyword.lookingAt() ? keyword.end() : brace + 1;
        Matcher binding = SVELTE_BINDING.matcher(text).region(start, end);
        int last = start > brace + 1 && binding.find() ? binding.start() : end;
        if (text.charAt(end) == '}'
                && !NO_STATEMENT.matcher(text).region(start, last).lookingAt()) {
            keep(start, last);
            code[brace] = ';';
            code[end] = ';';
        }
        return end + 1;
    }

    /** What would not parse between parentheses is left out, so that it cannot damage the script. */
    private boolean isOneExpression(int start, int end) {
        String expression = text.substring(start, end);
        return !expression.isBlank()
                && !expression.contains(";")
                && !expression.contains("//")
                && closer(start, end) == end
                && count(expression, "([{") == count(expression, ")]}");
    }

    private static long count(String expression, String brackets) {
        return expression.chars().filter(c -> brackets.indexOf(c) >= 0).count();
    }

    /** The first bracket outside quotes that closes none opened since the start, or else the limit. */
    private int closer(int start, int limit) {
        int depth = 0;
        for (int at = start; at < limit; at++) {
            char c = text.charAt(at);
            if (c == '"' || c == '\'' || c == '`') {
                at = closingQuote(at, limit);
            } else if ("([{".indexOf(c) >= 0) {
                depth++;
            } else if (")]}".indexOf(c) >= 0 && depth-- == 0) {
                return at;
            }
        }
        return limit;
    }

    private int closingQuote(int quote, int limit) {
        int at = quote + 1;
        while (at < limit && source[at] != source[quote] && (source[at] != '\n' || source[quote] == '`')) {
            at += source[at] == '\\' ? 2 : 1;
        }
        return at;
    }

    private void keep(int start, int end) {
        System.arraycopy(source, start, code, start, end - start);
    }
}
