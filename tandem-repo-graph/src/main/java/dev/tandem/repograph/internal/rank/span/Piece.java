package dev.tandem.repograph.internal.rank.span;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.text.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Lines that are read together: a function with its comment, part of a long one, a section, or what lies between.
 *
 * @param definition the index of the innermost function or type that holds it, or {@link Definition#TOP_LEVEL}
 */
public record Piece(int first, int last, int definition) {
    public static final int MAX_LINES = 80;

    /** What is too long to read whole is cut into parts of about this size. */
    private static final int PART_LINES = 30;

    public int lines() {
        return last - first + 1;
    }

    public boolean holds(int line) {
        return first <= line && line <= last;
    }

    /** Every line that is not blank is in exactly one piece. */
    static List<Piece> split(FileFacts facts, SourceText text) {
        int[] owners = owners(facts.definitions(), text);
        BitSet headings = new BitSet();
        facts.headings().forEach(heading -> headings.set(heading.line()));
        List<Piece> pieces = new ArrayList<>();
        for (int first = 1, last; first <= text.lineCount(); first = last + 1) {
            last = first;
            while (last < text.lineCount() && owners[last + 1] == owners[first] && !headings.get(last + 1)) {
                last++;
            }
            boolean whole = owners[first] != Definition.TOP_LEVEL
                    && isFunction(facts.definitions().get(owners[first]));
            addParts(new Piece(first, last, owners[first]).trim(text), whole ? MAX_LINES : PART_LINES, pieces);
        }
        return pieces;
    }

    private static int[] owners(List<Definition> definitions, SourceText text) {
        int[] owners = new int[text.lineCount() + 1];
        Arrays.fill(owners, Definition.TOP_LEVEL);
        int wholeUntil = 0;
        for (int i = 0; i < definitions.size(); i++) {
            Definition definition = definitions.get(i);
            boolean isValue = definition.kind() == SymbolKind.FIELD || definition.kind() == SymbolKind.CONSTANT;
            int last = Math.min(definition.endLine(), text.lineCount());
            if (last <= wholeUntil || definition.startLine() > last || (isValue && last - definition.startLine() < 3)) {
                continue;
            }
            int first = definition.startLine();
            while (first - 1 > wholeUntil && "/*#@".indexOf(text.firstMark(first - 1)) >= 0) {
                first--;
            }
            Arrays.fill(owners, first, last + 1, i);
            boolean whole = isFunction(definition) && last - definition.startLine() < MAX_LINES;
            wholeUntil = Math.max(wholeUntil, whole ? last : definition.line());
        }
        return owners;
    }

    public static boolean isFunction(Definition definition) {
        return definition.kind() == SymbolKind.FUNCTION || definition.kind() == SymbolKind.METHOD;
    }

    private Piece trim(SourceText text) {
        int from = first;
        int to = last;
        while (from <= to && text.firstMark(from) == '\n') {
            from++;
        }
        while (from <= to && text.firstMark(to) == '\n') {
            to--;
        }
        return new Piece(from, to, definition);
    }

    private static void addParts(Piece run, int maxWhole, List<Piece> pieces) {
        int parts = run.lines() <= maxWhole ? Math.min(1, run.lines()) : (run.lines() + PART_LINES - 1) / PART_LINES;
        for (long part = 0; part < parts; part++) {
            int first = run.first() + (int) (part * run.lines() / parts);
            int next = run.first() + (int) ((part + 1) * run.lines() / parts);
            pieces.add(new Piece(first, next - 1, run.definition()));
        }
    }
}
