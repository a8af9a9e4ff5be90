package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.Span;
import dev.tandem.repograph.Symbol;
import java.util.Optional;

public record QuotedSpan(String path, int startLine, int endLine, Optional<Symbol> symbol, String text)
        implements Span {}
