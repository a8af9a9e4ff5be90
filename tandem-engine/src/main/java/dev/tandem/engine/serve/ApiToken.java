package dev.tandem.engine.serve;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.StateFolders;
import dev.tandem.engine.support.TextInput;
import dev.tandem.providers.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/**
 * The secret that requests must carry.
 *
 * @param file where it is stored, if the server generated it
 */
record ApiToken(String value, Optional<Path> file) {
    static final String VARIABLE = "TANDEM_API_TOKEN";
    static final String FILE_VARIABLE = "TANDEM_API_TOKEN_FILE";

    /** Agents must ask before they read a file with this ending. */
    private static final String FILE_NAME = "api-token.key";

    /** Scripts read the whole token file, so its format version is in a separate file. */
    private static final String VERSION_FILE = "api-token.version";

    private static final String VERSION = "1";
    private static final int RANDOM_BYTES = 16;
    private static final int MAX_CHARS = 1024;

    static String generate() {
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        return "tk_" + HexFormat.of().formatHex(random);
    }

    /** Takes the token from the flag, the environment or the stored file, in that order. If there is none, stores a new one. */
    static ApiToken choose(Optional<String> flag, Settings environment, Path folder) throws IOException {
        if (flag.isPresent()) {
            return new ApiToken(checked(flag.get(), "--api-token"), Optional.empty());
        }
        Optional<String> variable = environment.value(VARIABLE);
        if (variable.isPresent()) {
            return new ApiToken(checked(variable.get(), VARIABLE), Optional.empty());
        }
        Optional<String> named = environment.value(FILE_VARIABLE);
        if (named.isPresent()) {
            return new ApiToken(read(Path.of(named.get())), Optional.empty());
        }
        Path file = StateFolders.create(folder).resolve(FILE_NAME);
        AtomicFiles.removeAbandonedDrafts(folder);
        requireVersion(folder.resolve(VERSION_FILE));
        if (Files.notExists(file)) {
            AtomicFiles.replace(file, (generate() + "\n").getBytes(UTF_8), DURABLE);
        }
        Folders.makePrivate(file);
        return new ApiToken(read(file), Optional.of(file));
    }

    private static void requireVersion(Path file) throws IOException {
        if (Files.notExists(file)) {
            AtomicFiles.replace(file, (VERSION + "\n").getBytes(UTF_8), DURABLE);
        }
        String found = TextInput.fromFile(file).strip();
        if (!found.equals(VERSION)) {
            throw new IOException("%s says that the stored token has version '%s', and this release reads version %s"
                    .formatted(file, found, VERSION));
        }
    }

    private static String read(Path file) throws IOException {
        try {
            return checked(TextInput.fromFile(file), file.toString());
        } catch (IOException e) {
            throw new IOException("There is no API token: " + e.getMessage(), e);
        }
    }

    private static String checked(String text, String source) {
        String token = text.strip();
        if (token.length() > MAX_CHARS || !token.matches("\\p{Graph}+")) {
            throw new IllegalArgumentException("The API token in %s must be 1 to %s ASCII characters, without spaces"
                    .formatted(source, MAX_CHARS));
        }
        return token;
    }

    @Override
    public String toString() {
        return "ApiToken";
    }
}
