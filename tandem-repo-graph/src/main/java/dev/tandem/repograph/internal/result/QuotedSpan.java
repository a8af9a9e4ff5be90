package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.Span;
import dev.tandem.repograph.Symbol;
import java.util.Optional;

/**
 * A span with its best lines, which are quoted alone where the whole does not fit.
 */
public record QuotedSpan(
        String path, int startLine, int endLine, Optional<Symbol> symbol, String text, int bestStart, int bestEnd)
        implements Span {}
