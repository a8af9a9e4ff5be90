package dev.tandem.repograph.internal.render;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.Optional;

/** Edges in words. */
public final class EdgeText {
    private EdgeText() {}

    /** Such as "Room.enter calls Lamp.turnOn". */
    public static String sentence(Edge edge) {
        return edge.sourceSymbol().orElse(edge.source()) + " " + verb(edge) + " " + target(edge) + inOtherFile(edge)
                + doubt(edge);
    }

    /** A mapper's method and its statement have one name. */
    private static String inOtherFile(Edge edge) {
        return edge.targetFile()
                .filter(file ->
                        !file.equals(edge.source()) && edge.sourceSymbol().equals(Optional.of(target(edge))))
                .map(file -> " in " + RepoPaths.name(file))
                .orElse("");
    }

    /**
     * The sentence for a line that already names the source file.
     *
     * @param withPlace whether to say where the target is
     */
    static String after(Edge edge, boolean withPlace) {
        String file = edge.targetFile().orElse("");
        String target = target(edge);
        if (target.equals(file)) {
            target = withPlace ? file : RepoPaths.name(file);
        } else if (withPlace && edge.targetLine().isPresent() && edge.relation() != Relation.DEFINES) {
            target += " at " + (file.equals(edge.source()) ? "line " : file + ":")
                    + edge.targetLine().getAsInt();
        } else {
            target += inOtherFile(edge);
        }
        return edge.sourceSymbol().map(symbol -> symbol + " ").orElse("") + verb(edge) + " " + target + doubt(edge);
    }

    static String target(Edge edge) {
        return edge.relation() == Relation.IMPORTS
                ? edge.targetFile().orElse(edge.target())
                : edge.targetSymbol().or(edge::targetFile).orElse(edge.target());
    }

    private static String doubt(Edge edge) {
        return edge.through()
                .map(method -> " (through " + method + ")")
                .orElse(edge.confidence() == Confidence.EXTRACTED ? "" : " (a guess)");
    }

    private static String verb(Edge edge) {
        return switch (edge.relation()) {
            case DEFINES -> "defines";
            case IMPORTS -> "imports";
            case CONFIGURES -> "sets";
            case DOCUMENTS -> "has the heading";
            case CALLS -> "calls";
            case REFERENCES -> "uses";
            case EXTENDS -> "extends";
            case TESTS -> "tests";
        };
    }
}
