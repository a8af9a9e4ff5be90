package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.MatchedLine;

public record FoundLine(String path, int line, String text) implements MatchedLine {}
