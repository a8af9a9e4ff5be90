package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.base.BundledLanguage;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.syntax.Node;

/** Rust. */
public final class RustLanguage extends BundledLanguage {
    private static final int REVISION = 4;

    public RustLanguage() {
        super("rust", REVISION, "rs");
    }

    @Override
    public byte[] prepare(byte[] utf8) {
        return ItemMacros.unwrap(utf8);
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new RustWalker(facts).visitChildren(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new RustResolver(project);
    }
}
