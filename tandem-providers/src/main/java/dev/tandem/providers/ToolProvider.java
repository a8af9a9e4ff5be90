package dev.tandem.providers;

import dev.tandem.core.tool.Tool;
import java.util.List;

/** Makes a set of tools. */
public interface ToolProvider extends Provider {
    /**
     * Makes the tools.
     *
     * @throws ProviderException if a setting is missing or wrong
     */
    List<Tool> create(Settings settings);
}
