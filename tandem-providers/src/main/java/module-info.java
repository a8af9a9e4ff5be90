import org.jspecify.annotations.NullMarked;

/** The service interfaces by which jars plug in, and the providers that ship with Tandem. */
@NullMarked
module dev.tandem.providers {
    requires transitive dev.tandem.core;
    requires com.fasterxml.jackson.databind;
    requires java.net.http;

    exports dev.tandem.providers;

    uses dev.tandem.providers.ModelProvider;
    uses dev.tandem.providers.ToolProvider;
}
