package dev.tandem.benchmarks.oracle;

import java.util.List;

/**
 * What a compiler says of one import or call: a line that an oracle's script prints.
 *
 * @param targets where it is declared; for an import, the line is 0
 */
public record Answer(Kind kind, String file, int line, String name, Verdict answer, List<Place> targets) {
    public enum Kind {
        IMPORT,
        CALL
    }

    public enum Verdict {
        REPOSITORY,
        OUTSIDE,
        /** A parameter or local variable with no named function behind it. */
        LOCAL,
        /** Unresolved, or of type any. */
        UNKNOWN
    }

    public record Place(String file, int line) {
        @Override
        public String toString() {
            return line == 0 ? file : file + ":" + line;
        }
    }

    Place place() {
        return new Place(file, line);
    }
}
