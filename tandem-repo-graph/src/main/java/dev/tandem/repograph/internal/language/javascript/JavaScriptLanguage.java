package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.language.base.BundledLanguage;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Language;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.syntax.Node;

/** JavaScript with JSX, TypeScript, and TypeScript with JSX: three grammars that are read and linked alike. */
public final class JavaScriptLanguage extends BundledLanguage {
    private static final int REVISION = 2;
    private static final String FAMILY = "javascript";
    private static final String TYPESCRIPT = "typescript";

    private JavaScriptLanguage(String id, String... extensions) {
        super(id, REVISION, extensions);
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
    public String family() {
        return FAMILY;
    }

    @Override
    public byte[] prepare(byte[] utf8) {
        // Where there is JSX, such a line is nearly always a tag.
        return id().equals(TYPESCRIPT) ? Semicolons.beforeCallSignatures(utf8) : utf8;
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new Readers(facts, !id().equals(FAMILY)).readFile(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new JavaScriptResolver(project);
    }
}
