import org.jspecify.annotations.NullMarked;

/** Says which files, symbols, lines and tests to read first for a task. Start at {@code RepoGraph}. */
@NullMarked
module dev.tandem.repograph {
    requires transitive dev.tandem.core;
    requires com.fasterxml.jackson.databind;
    requires com.fasterxml.jackson.dataformat.toml;
    requires com.fasterxml.jackson.dataformat.yaml;
    requires org.yaml.snakeyaml;
    requires com.github.benmanes.caffeine;
    requires org.commonmark;
    requires java.management;
    requires java.xml;
    requires tree.sitter;

    exports dev.tandem.repograph;
    exports dev.tandem.repograph.spi;

    uses dev.tandem.repograph.spi.LanguageProvider;
}
