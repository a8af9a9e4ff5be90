package dev.tandem.repograph.internal.language.resolve;

import java.util.List;

/** Links the files of one family of languages. Safe for many threads; no answer depends on the order of questions. */
public interface Resolver {
    /** Resolves nothing. */
    Resolver NONE = new Resolver() {
        @Override
        public List<Link> imports(int file) {
            return List.of();
        }

        @Override
        public List<Link> uses(int file) {
            return List.of();
        }
    };

    List<Link> imports(int file);

    /** In any order; the linker sorts them by line and drops repeats. */
    List<Link> uses(int file);

    /** Reads every build file of the family, and gives {@code path: cause} for each that is broken. */
    default List<String> problems() {
        return List.of();
    }
}
