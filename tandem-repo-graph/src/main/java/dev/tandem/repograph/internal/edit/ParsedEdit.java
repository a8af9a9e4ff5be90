package dev.tandem.repograph.internal.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.repograph.internal.language.FactReader;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.syntax.SyntaxTree;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * What an edit's two texts show by themselves, with no index.
 *
 * @param syntaxError a sentence, if the edit added one
 * @param removed the qualified names that the file no longer defines. None are given for a file that the edit broke,
 *     since a syntax error can hide a definition
 */
public record ParsedEdit(Optional<String> syntaxError, Set<String> removed) {
    private static final ParsedEdit SOUND = new ParsedEdit(Optional.empty(), Set.of());
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    public static ParsedEdit of(Edit edit, Languages languages) {
        if (edit.path().toLowerCase(Locale.ROOT).endsWith(".json")) {
            return ofJson(edit);
        }
        String language = languages.idFor(edit.path());
        if (!languages.isCode(language)) {
            return SOUND;
        }
        byte[] before = edit.before().getBytes(UTF_8);
        byte[] after = edit.after().getBytes(UTF_8);
        try (FactReader reader = languages.newReader()) {
            List<SyntaxTree.Fault> faults = reader.faults(language, after);
            // A grammar also fails on valid syntax that it lacks, so only a fault more than before counts.
            if (!faults.isEmpty()
                    && faults.size() > reader.faults(language, before).size()) {
                int changed = Arrays.mismatch(before, after);
                SyntaxTree.Fault fault = faults.stream()
                        .filter(each -> each.endByte() >= changed)
                        .findFirst()
                        .orElse(faults.get(faults.size() - 1));
                return broken(edit, fault.line(), fault.endLine());
            }
            Set<String> removed = names(reader.read(language, before).definitions());
            removed.removeAll(names(reader.read(language, after).definitions()));
            return new ParsedEdit(Optional.empty(), removed);
        } catch (UnparsableException pastALimit) {
            return SOUND;
        }
    }

    private static Set<String> names(List<Definition> definitions) {
        return new HashSet<>(definitions.stream().map(Definition::qualifiedName).toList());
    }

    /** Many files named {@code .json} may hold comments, so one counts only if it was strict JSON. */
    private static ParsedEdit ofJson(Edit edit) {
        boolean wasStrict = !edit.before().isBlank() && jsonFault(edit.before()).isEmpty();
        return jsonFault(edit.after())
                .filter(line -> wasStrict)
                .map(line -> broken(edit, line, line))
                .orElse(SOUND);
    }

    private static Optional<Integer> jsonFault(String text) {
        try {
            JSON.readTree(text);
            return Optional.empty();
        } catch (JacksonException e) {
            return Optional.of(Optional.ofNullable(e.getLocation())
                    .map(JsonLocation::getLineNr)
                    .orElse(1));
        }
    }

    private static ParsedEdit broken(Edit edit, int firstLine, int lastLine) {
        String place = firstLine == lastLine ? "at line " + firstLine : "in lines " + firstLine + " to " + lastLine;
        String verb = edit.before().isBlank() ? " does not parse" : " no longer parses";
        return new ParsedEdit(Optional.of(edit.path() + verb + ": there is a syntax error " + place + "."), Set.of());
    }
}
