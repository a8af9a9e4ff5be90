package dev.tandem.repograph.language.rust;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.syntax.Grammar;
import dev.tandem.repograph.syntax.Node;
import java.util.List;

/** Rust. */
public final class RustLanguage implements Language {
    @Override
    public String id() {
        return "rust";
    }

    @Override
    public List<String> extensions() {
        return List.of("rs");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("rust");
    }

    @Override
    public int revision() {
        return 3;
    }

    @Override
    public byte[] prepare(byte[] utf8) {
        return ItemMacros.unwrap(utf8);
    }

    @Override
    public boolean mendsLines() {
        return true;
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
