package dev.tandem.core.agent;

import dev.tandem.core.internal.frontmatter.Field;
import dev.tandem.core.internal.frontmatter.FrontMatter;
import dev.tandem.core.internal.frontmatter.FrontMatter.Warning;
import dev.tandem.core.internal.frontmatter.FrontMatterException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the documents of one source into a catalogue. One that fails does not stop the others. */
final class DocumentLoader<T> {
    private static final int MAX_NAME_LENGTH = 200;
    private static final Pattern NAME_LINE = Pattern.compile("(?im)^name\\h*:[\\h\"'“‘]*+([^\"'”’\\r\\n]+)");

    private final DocumentFormat<T> format;
    private final Catalogue<T> catalogue;

    /** The source of each name that has loaded. */
    private final Map<String, String> taken = new HashMap<>();

    private DocumentLoader(DocumentFormat<T> format, Catalogue<T> catalogue) {
        this.format = format;
        this.catalogue = catalogue;
    }

    static <T> void load(List<Document> documents, DocumentFormat<T> format, Catalogue<T> catalogue) {
        documents.forEach(new DocumentLoader<>(format, catalogue)::load);
    }

    private void load(Document document) {
        String text = "";
        try {
            text = document.content().text();
            add(document, FrontMatter.parse(text, format.keys()));
        } catch (FrontMatterException e) {
            Problem problem = Problem.error(document.source(), e.line(), "" + e.getMessage());
            catalogue.report(problem);
            Matcher declared = NAME_LINE.matcher(text);
            for (String name : List.of(document.name(), declared.find() ? declared.group(1) : document.name())) {
                if (!taken.containsKey(Catalogue.key(name))) {
                    catalogue.addBroken(name, problem);
                }
            }
        }
    }

    private void add(Document document, FrontMatter file) throws FrontMatterException {
        Optional<Field> declared =
                file.get("name").filter(field -> !field.toString().isBlank());
        String name = declared.isPresent() ? declared.get().text() : document.name();
        int line = declared.map(Field::line).orElse(1);
        if (name.isBlank() || name.length() > MAX_NAME_LENGTH || name.chars().anyMatch(Character::isISOControl)) {
            throw new FrontMatterException(line, "a name must be one line of 1 to " + MAX_NAME_LENGTH + " characters");
        }
        List<Warning> warnings = new ArrayList<>(file.warnings());
        Optional<T> item = format.read(name, file, document, warnings);
        String other = taken.putIfAbsent(Catalogue.key(name), document.source());
        if (other != null) {
            throw new FrontMatterException(line, "the name '" + name + "' is already taken by " + other);
        }
        if (item.isPresent()) {
            catalogue.add(name, document.name(), item.get());
        } else {
            catalogue.addBroken(name, Problem.error(document.source(), line, "it is disabled"));
        }
        warnings.sort(Comparator.comparingInt(Warning::line));
        warnings.forEach(
                warning -> catalogue.report(Problem.warning(document.source(), warning.line(), warning.message())));
    }
}
