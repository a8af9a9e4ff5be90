package dev.tandem.providers.internal.store;

import dev.tandem.providers.ProviderException;
import dev.tandem.providers.Settings;
import java.nio.file.Path;
import javax.sql.DataSource;

/** The settings that the session and memory stores share. */
final class StoreSettings {
    private StoreSettings() {}

    static Path stateFolder(Settings settings) {
        return settings.resource(Path.class)
                .or(() -> settings.value("TANDEM_STATE_DIR").map(Path::of))
                .orElseThrow(
                        () -> new ProviderException(
                                "The file store needs a folder: pass a Path to Settings.withResource, or set TANDEM_STATE_DIR"));
    }

    static DataSource database(Settings settings) {
        return settings.resource(DataSource.class)
                .orElseThrow(() -> new ProviderException(
                        "The postgresql store needs a DataSource: pass one to Settings.withResource"));
    }
}
