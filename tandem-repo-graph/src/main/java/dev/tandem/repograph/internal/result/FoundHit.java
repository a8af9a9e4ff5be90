package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.Hit;
import dev.tandem.repograph.MatchedLine;
import dev.tandem.repograph.Symbol;
import java.util.List;
import java.util.Optional;

public record FoundHit(
        String path,
        int line,
        Hit.Kind kind,
        String label,
        String reason,
        Optional<Symbol> symbol,
        boolean isExact,
        List<MatchedLine> lines,
        int omittedLines)
        implements Hit {}
