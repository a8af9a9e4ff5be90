package dev.tandem.repograph.internal.language.resolve;

import org.jspecify.annotations.Nullable;

/**
 * The key of what a name means in some place, such as a file, a scope or a value.
 *
 * <p>This and the other records that resolvers hash for every use spell out their equality. The generated one is built
 * from method handles at its first call, and is slow until the JIT compiles it, which does not happen in a short process.
 */
public record NameIn(Object place, String name) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NameIn key && name.equals(key.name) && place.equals(key.place);
    }

    @Override
    public int hashCode() {
        return 31 * place.hashCode() + name.hashCode();
    }
}
