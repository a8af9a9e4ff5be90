package dev.tandem.benchmarks.tsc;

import java.util.List;

/**
 * What the compiler says of one import or call: a line that {@code oracle.cjs} prints.
 *
 * @param targets where it is declared; for an import, the line is 0
 */
record Answer(Kind kind, String file, int line, String name, Verdict answer, List<Place> targets) {
    enum Kind {
        IMPORT,
        CALL
    }

    enum Verdict {
        REPOSITORY,
        OUTSIDE,
        /** A parameter or local variable with no named function behind it. */
        LOCAL,
        /** Unresolved, or of type any. */
        UNKNOWN
    }

    record Place(String file, int line) {
        @Override
        public String toString() {
            return line == 0 ? file : file + ":" + line;
        }
    }

    Place place() {
        return new Place(file, line);
    }
}
