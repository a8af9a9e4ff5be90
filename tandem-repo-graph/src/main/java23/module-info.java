import org.jspecify.annotations.NullMarked;

/** The module as Java 23 and later see it: the base declaration, with jtreesitter added. */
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
    requires jtreesitter;

    exports dev.tandem.repograph;
    exports dev.tandem.repograph.spi;

    uses dev.tandem.repograph.spi.LanguageProvider;

    provides io.github.treesitter.jtreesitter.NativeLibraryLookup with
            dev.tandem.repograph.internal.syntax.CoreLibraryLookup;
}
