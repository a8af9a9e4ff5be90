package dev.tandem.repograph.internal.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** An operating system and processor, as the names of the native libraries spell them. */
record Platform(String processor, String system, String extension) {
    static final Path MEMORY_MAPPINGS = Path.of("/proc/self/maps");

    static Platform current() {
        String os = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
        String arch = System.getProperty("os.arch", "");
        String processor = arch.equals("amd64") ? "x86_64" : arch;
        if (os.startsWith("windows")) {
            return new Platform(processor, "windows", "dll");
        }
        if (os.startsWith("mac")) {
            return new Platform(processor, "macos", "dylib");
        }
        return new Platform(processor, os.equals("linux") ? "linux-gnu" : os, "so");
    }

    boolean isWindows() {
        return system.equals("windows");
    }

    /** Whether a process with these memory mappings, as {@code /proc} lists them, runs on musl rather than glibc. */
    static boolean isMusl(Path mappings) {
        try {
            return Files.readString(mappings, ISO_8859_1).contains("/ld-musl-");
        } catch (IOException notLinux) {
            return false;
        }
    }

    /** Where a jar keeps the library of this name. */
    String libraryPath(String name) {
        return "lib/" + processor + "-" + system + "-" + name + "." + extension;
    }
}
