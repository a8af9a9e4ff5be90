package dev.tandem.core.fleet.internal.store;

import java.security.SecureRandom;

/** Short names that are safe in paths, addresses and command lines. */
public final class RandomNames {
    /** Without the characters that are mistaken for each other. */
    private static final String CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789";

    private static final SecureRandom RANDOM = new SecureRandom();

    private RandomNames() {}

    public static String next(int length) {
        StringBuilder name = new StringBuilder();
        RANDOM.ints(length, 0, CHARACTERS.length()).forEach(i -> name.append(CHARACTERS.charAt(i)));
        return name.toString();
    }
}
