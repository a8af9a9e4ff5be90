package dev.tandem.repograph.internal.language.provided;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.spi.Outline;
import dev.tandem.repograph.spi.SyntaxNode;
import java.util.List;
import java.util.Optional;

/** Puts what a provider says into a file's facts. */
record ProvidedOutline(FactsBuilder facts) implements Outline {
    @Override
    public void define(SymbolKind kind, SyntaxNode name, SyntaxNode declaration, Runnable inside) {
        Node named = nodeOf(name);
        Node whole = nodeOf(declaration);
        FactsBuilder.Draft draft = facts.define(kind, named, whole);
        if (ScopeKind.of(kind) == ScopeKind.VALUE) {
            // Whatever follows the name may be a secret.
            draft.signatureUpTo(named.endByte());
        } else if (!whole.field("body").exists()) {
            draft.signatureUpTo(whole.tree().lineEnd(named.endByte(), whole.endByte()));
        }
        draft.open();
        try {
            inside.run();
        } finally {
            facts.close();
        }
    }

    @Override
    public void addImport(String target, SyntaxNode at) {
        facts.addImport(target, nodeOf(at));
    }

    @Override
    public void call(SyntaxNode name) {
        facts.use(Relation.CALLS, nodeOf(name), facts.freeName(name.text()));
    }

    @Override
    public void reference(SyntaxNode name) {
        facts.refer(nodeOf(name), facts.freeName(name.text()));
    }

    private static Node nodeOf(SyntaxNode node) {
        return ((View) node).node();
    }

    /** As much of a node as a provider sees. */
    record View(Node node) implements SyntaxNode {
        @Override
        public String type() {
            return node.type();
        }

        @Override
        public String text() {
            return node.text();
        }

        @Override
        public int line() {
            return node.line();
        }

        @Override
        public Optional<SyntaxNode> field(String name) {
            return Optional.of(node.field(name)).filter(Node::exists).map(View::new);
        }

        @Override
        public List<SyntaxNode> children() {
            return node.children().stream().<SyntaxNode>map(View::new).toList();
        }

        @Override
        public boolean has(String type) {
            return node.has(type);
        }

        @Override
        public String toString() {
            return node.toString();
        }
    }
}
