package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;

public record FoundSymbol(
        String path, String name, String owner, SymbolKind kind, String signature, int line, int startLine, int endLine)
        implements Symbol {

    public static Symbol of(String path, Definition of) {
        return new FoundSymbol(
                path, of.name(), of.owner(), of.kind(), of.signature(), of.line(), of.startLine(), of.endLine());
    }
}
