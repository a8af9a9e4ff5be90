import org.jspecify.annotations.NullMarked;

/** The value types and machinery that every other Tandem module builds on. */
@NullMarked
module dev.tandem.core {
    requires transitive org.jspecify;
    requires com.fasterxml.jackson.databind;
    requires com.fasterxml.jackson.dataformat.yaml;
    requires com.github.albfernandez.juniversalchardet;
    requires json.schema;
    requires org.yaml.snakeyaml;
    requires re2j;

    exports dev.tandem.core.agent;
    exports dev.tandem.core.change;
    exports dev.tandem.core.fleet;
    exports dev.tandem.core.memory;
    exports dev.tandem.core.message;
    exports dev.tandem.core.model;
    exports dev.tandem.core.run;
    exports dev.tandem.core.session;
    exports dev.tandem.core.shell;
    exports dev.tandem.core.tool;
    exports dev.tandem.core.window;
    exports dev.tandem.core.memory.internal to
            dev.tandem.providers;
    exports dev.tandem.core.message.internal to
            dev.tandem.providers;
    exports dev.tandem.core.session.internal to
            dev.tandem.providers;
    exports dev.tandem.core.internal.files to
            dev.tandem.repograph,
            dev.tandem.providers;
    exports dev.tandem.core.internal.storage to
            dev.tandem.providers;
    exports dev.tandem.core.internal.text to
            dev.tandem.repograph,
            dev.tandem.providers;
    exports dev.tandem.core.internal.workspace to
            dev.tandem.repograph,
            dev.tandem.providers;

    opens dev.tandem.core.change.internal to
            com.fasterxml.jackson.databind;
    opens dev.tandem.core.internal.storage to
            com.fasterxml.jackson.databind;
    opens dev.tandem.core.memory to
            com.fasterxml.jackson.databind;
    opens dev.tandem.core.fleet to
            com.fasterxml.jackson.databind;
    opens dev.tandem.core.message.internal to
            com.fasterxml.jackson.databind;
    opens dev.tandem.core.run to
            com.fasterxml.jackson.databind;
    opens dev.tandem.core.session to
            com.fasterxml.jackson.databind;

    uses dev.tandem.core.window.Window;
}
