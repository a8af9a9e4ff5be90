package dev.tandem.repograph.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeLibrariesTest {
    private final Throwable failure =
            new ExceptionInInitializerError(new UnsatisfiedLinkError("Error loading shared library"));

    @TempDir
    Path folder;

    private Path mappings(String loader) throws IOException {
        return Files.writeString(folder.resolve("maps"), "7f5fc1837000-7f5fc184b000 r--p 00000000 fe:00 12 " + loader);
    }

    @Test
    void aFailureOnMuslNamesMusl() throws IOException {
        assertThat(NativeLibraries.whyNotLoaded("go", failure, mappings("/lib/ld-musl-aarch64.so.1")))
                .contains("library of go", "runs on musl, as on Alpine Linux", "Use a system or image with glibc")
                .endsWith("The system said: Error loading shared library");
    }

    @Test
    void anyOtherFailureNamesTheTemporaryFolder() throws IOException {
        assertThat(NativeLibraries.whyNotLoaded("go", failure, folder.resolve("none")))
                .contains("noexec");
        assertThat(NativeLibraries.whyNotLoaded("go", failure, mappings("/lib/ld-linux-aarch64.so.1")))
                .contains("noexec");
        assertThat(NativeLibraries.whyNotLoaded(
                        "go", new IOException("Read-only"), mappings("/lib/ld-musl-x86_64.so.1")))
                .contains("writable")
                .doesNotContain("Alpine");
    }

    @Test
    void aPlatformWithoutALibraryIsToldWhichHaveOne() {
        assertThatIllegalStateException()
                .isThrownBy(() -> NativeLibraries.load("go", null, file -> file))
                .withMessageStartingWith("There is no native library of go for " + System.getProperty("os.name"))
                .withMessageEndingWith(
                        "Use a JVM for Linux or macOS on x86-64 or AArch64, or one for Windows on x86-64.");
    }
}
