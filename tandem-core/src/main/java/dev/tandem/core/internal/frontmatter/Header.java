package dev.tandem.core.internal.frontmatter;

import dev.tandem.core.internal.frontmatter.FrontMatter.Warning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The fields between the fences. Much real front matter is not YAML, nearly always because a description holds a colon.
 * Giving up on it would lose the restrictions beside that description, so it is then read a key at a time.
 */
record Header(List<Field> fields, List<Warning> warnings) {
    static final Header EMPTY = new Header(List.of(), List.of());

    private static final Pattern KEY = Pattern.compile("[\"'“”‘’]?([A-Za-z][\\w -]{0,60}?)[\"'“”‘’]? *+[:：] *+(.*)");
    private static final Pattern BULLET = Pattern.compile("^( *)[–—•] ");

    static Header parse(List<String> raw, int firstLine, Set<String> knownKeys) throws FrontMatterException {
        List<String> lines = raw.stream()
                .map(Header::plain)
                .collect(Collectors.joining("\n"))
                .stripIndent()
                .lines()
                .toList();
        Set<String> known = knownKeys.stream().map(FrontMatter::fold).collect(Collectors.toSet());
        try {
            return new Header(Yaml.fields(lines, firstLine), List.of());
        } catch (Yaml.Malformed whole) {
            return byKey(lines, firstLine, known, whole);
        }
    }

    /** Undoes what editors do to white space and list bullets. */
    private static String plain(String line) {
        String spaced =
                line.replace("\t", "    ").replaceAll("[\u200B\uFEFF]", "").replaceAll("\\h", " ");
        return BULLET.matcher(spaced).replaceFirst("$1- ");
    }

    private static Header byKey(List<String> lines, int firstLine, Set<String> known, Yaml.Malformed whole)
            throws FrontMatterException {
        List<Field> fields = new ArrayList<>();
        List<Warning> warnings = new ArrayList<>();
        for (int start = 0, end; start < lines.size(); start = end) {
            end = start + 1;
            while (end < lines.size() && !startsKnownKey(lines.get(end), known)) {
                end++;
            }
            fields.addAll(piece(new ArrayList<>(lines.subList(start, end)), firstLine + start, warnings));
        }
        Set<String> seen = new HashSet<>();
        for (Field field : fields) {
            String key = FrontMatter.fold(field.key());
            if (!seen.add(key) && known.contains(key)) {
                throw field.error("'" + field.key() + "' is given twice");
            }
        }
        if (warnings.isEmpty()) {
            warnings.add(new Warning(
                    whole.line, "the front matter is not valid YAML (" + whole.getMessage() + "); read key by key"));
        }
        return new Header(List.copyOf(fields), List.copyOf(warnings));
    }

    private static boolean startsKnownKey(String line, Set<String> known) {
        Matcher key = KEY.matcher(line);
        return key.matches() && known.contains(FrontMatter.fold(key.group(1)));
    }

    private static List<Field> piece(List<String> lines, int line, List<Warning> warnings) throws FrontMatterException {
        Matcher key = KEY.matcher(lines.get(0));
        if (key.matches()) {
            lines.set(0, key.group(1) + ": " + key.group(2));
        }
        try {
            return Yaml.fields(lines, line);
        } catch (Yaml.Malformed asWritten) {
            try {
                return Yaml.fields(lines.stream().map(Header::straightQuotes).toList(), line);
            } catch (Yaml.Malformed unused) {
                String cause = "not valid YAML (" + asWritten.getMessage() + ")";
                if (!key.matches()) {
                    throw new FrontMatterException(asWritten.line, "the front matter is " + cause);
                }
                lines.set(0, key.group(2));
                warnings.add(new Warning(line, "'" + key.group(1) + "' is " + cause + "; read as plain text"));
                FieldValue text =
                        new FieldValue.Malformed(String.join("\n", lines).strip(), asWritten.line, cause);
                return List.of(new Field(key.group(1), line, text));
            }
        }
    }

    private static String straightQuotes(String line) {
        return line.replaceAll("[“”„]", "\"").replaceAll("[‘’]", "'");
    }
}
