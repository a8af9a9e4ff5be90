package dev.tandem.repograph.language.javascript;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.syntax.Grammar;
import dev.tandem.repograph.syntax.Node;
import java.util.List;

/** JavaScript with JSX, TypeScript, and TypeScript with JSX: three grammars that are read and linked alike. */
public final class JavaScriptLanguage implements Language {
    private static final String FAMILY = "javascript";
    private static final String TYPESCRIPT = "typescript";

    private final String id;
    private final List<String> extensions;

    private JavaScriptLanguage(String id, String... extensions) {
        this.id = id;
        this.extensions = List.of(extensions);
    }

    public static Language javaScript() {
        return new JavaScriptLanguage(FAMILY, "js", "jsx", "mjs", "cjs");
    }

    public static Language typeScript() {
        return new JavaScriptLanguage(TYPESCRIPT, "ts", "mts", "cts");
    }

    public static Language tsx() {
        return new JavaScriptLanguage("tsx", "tsx");
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public List<String> extensions() {
        return extensions;
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled(id);
    }

    @Override
    public String family() {
        return FAMILY;
    }

    @Override
    public byte[] prepare(byte[] utf8) {
        // Where there is JSX, such a line is nearly always a tag.
        return id.equals(TYPESCRIPT) ? Semicolons.beforeCallSignatures(utf8) : utf8;
    }

    @Override
    public boolean mendsLines() {
        return true;
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new Readers(facts, !id.equals(FAMILY)).readFile(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new JavaScriptResolver(project);
    }
}
