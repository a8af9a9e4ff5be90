package dev.tandem.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveWarmupTest {
    /** The launcher hides a failure, which would only make every start slower. */
    @Test
    void everyCommandOfItSucceeds(@TempDir Path folder) throws Exception {
        assertThat(ClassArchiveWarmup.runCommands(folder.resolve("repo"), folder.resolve("cache")))
                .isEmpty();
    }
}
