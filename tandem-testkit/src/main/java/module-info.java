import org.jspecify.annotations.NullMarked;

/** For tests: a scripted model, a strict loopback model server, and contracts for providers and stores. */
@NullMarked
module dev.tandem.testkit {
    requires transitive dev.tandem.core;
    requires transitive org.junit.jupiter.api;
    requires com.fasterxml.jackson.databind;
    requires jdk.httpserver;
    requires org.assertj.core;

    exports dev.tandem.testkit.model;
    exports dev.tandem.testkit.store;
}
