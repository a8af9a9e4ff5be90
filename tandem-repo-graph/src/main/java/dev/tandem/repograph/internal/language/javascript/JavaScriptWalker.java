package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;

/** The readers of one JavaScript or TypeScript file, which call each other as the syntax nests. */
public final class JavaScriptWalker extends Walker {

    /** Whether the file is TypeScript, where an assignment declares nothing. */
    final boolean typed;

    final Variables variables;
    final Statements statements = new Statements(this);
    final Expressions expressions = new Expressions(this);
    final Assignments assignments = new Assignments(this);
    final Functions functions = new Functions(this);
    final Classes classes = new Classes(this);
    final ObjectLiterals objects = new ObjectLiterals(this);
    final Types types = new Types(this);
    final Modules modules = new Modules(this);
    final JsDoc docs = new JsDoc(this);
    final WrappedFunctions wrapped = new WrappedFunctions();

    public JavaScriptWalker(FactsBuilder facts, boolean typed) {
        super(facts);
        this.typed = typed;
        variables = new Variables(facts);
    }

    @Override
    public void visitFile(Node root) {
        docs.declareTypes(root);
        visitChildren(root);
    }

    @Override
    public Expr visit(Node node) {
        return expressions.read(node, Expr.UNKNOWN);
    }

    /** Starts a definition whose lines and signature take in an {@code export} or {@code declare} in front of it. */
    FactsBuilder.Draft define(SymbolKind kind, Node name, Node declaration) {
        Node whole = declaration;
        while (whole.parent().is("export_statement") || whole.parent().is("ambient_declaration")) {
            whole = whole.parent();
        }
        FactsBuilder.Draft draft = facts.define(kind, name, whole).signatureUpTo(declaration.field("body"));
        if (whole.first().is("decorator")) {
            whole.allChildren().stream()
                    .filter(child -> !child.is("decorator"))
                    .findFirst()
                    .ifPresent(draft::signatureFrom);
        }
        return name.is("string") ? draft.named(JsTerms.name(name)) : draft;
    }
}
