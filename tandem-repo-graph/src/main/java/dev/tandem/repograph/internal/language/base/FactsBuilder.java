package dev.tandem.repograph.internal.language.base;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.ByteRange;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.FrameworkFacts;
import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.UsesBuilder;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the facts of one source file: definitions and imports here, scopes and uses in the superclass. */
public final class FactsBuilder extends UsesBuilder {
    private static final int MAX_SIGNATURE_BYTES = 200;
    private static final int MAX_NAME_CHARS = 500;

    private final List<Definition> definitions = new ArrayList<>();
    /** For each definition, the owner of those inside it. */
    private final List<String> innerOwners = new ArrayList<>();

    private final List<Import> imports = new ArrayList<>();

    private final List<ByteRange> secrets;
    private final DefinitionOffsets offsets = new DefinitionOffsets(definitions);

    public FactsBuilder(List<ByteRange> secrets) {
        this.secrets = secrets;
    }

    /** Records an import as the file writes it. What it binds is recorded apart, with {@link #bind}. */
    public void addImport(String target, Node at) {
        // An import may be a URL with a password.
        if (!target.isEmpty()
                && ByteRange.overlapping(secrets, at.startByte(), at.endByte()).isEmpty()) {
            imports.add(new Import(target, at.line()));
        }
    }

    /**
     * Starts a definition, which {@link Draft#open} or {@link Draft#add} ends. If broken syntax has left it without a
     * name, it is a scope and no more.
     */
    public Draft define(SymbolKind kind, Node name, Node declaration) {
        return new Draft(kind, name, declaration);
    }

    /** The owner that a definition in this scope gets. */
    public String ownerIn(int scope) {
        int parent = definitionAround(scope);
        return parent < 0 ? "" : innerOwners.get(parent);
    }

    public FileFacts build() {
        return new FileFacts(
                List.copyOf(definitions),
                List.copyOf(imports),
                List.of(),
                List.of(),
                secrets,
                FrameworkFacts.NONE,
                encodeUses());
    }

    public DefinitionOffsets offsets() {
        return offsets;
    }

    /** A definition that is being described. */
    public final class Draft {
        private final SymbolKind kind;
        private final Node nameNode;
        private final Node declaration;
        private String name;
        private int container = scope();
        private int flags;
        private int signatureStart;
        private int signatureEnd;
        private int endLine;
        private @Nullable String signature;
        private @Nullable String owner;

        private Draft(SymbolKind kind, Node nameNode, Node declaration) {
            this.kind = kind;
            this.nameNode = nameNode;
            this.declaration = declaration;
            this.name = nameNode.text();
            this.signatureStart = declaration.startByte();
            this.signatureEnd = declaration.endByte();
            this.endLine = declaration.endLine();
            signatureUpTo(declaration.field("body").or(nameNode.parent().field("value")));
        }

        /** A name other than the text of its node. */
        public Draft named(String other) {
            name = other;
            return this;
        }

        /** An owner other than the types and modules around it. */
        public Draft owner(String dottedName) {
            owner = dottedName;
            return this;
        }

        /** Puts it in a scope other than the current one, as with a field that a method assigns. */
        public Draft in(int scope) {
            container = scope;
            return this;
        }

        /** Adds {@link Flags}. */
        public Draft flags(int more) {
            flags |= more;
            return this;
        }

        /** Starts the signature at this node, if it exists: after annotations, say. */
        public Draft signatureFrom(Node first) {
            signatureStart = first.exists() ? first.startByte() : signatureStart;
            return this;
        }

        /**
         * Ends the signature before this node, if it exists. The default is the field {@code body} or {@code value}. A
         * variable's signature must stop short of its value, which may be a secret.
         */
        public Draft signatureUpTo(Node body) {
            signatureEnd = body.exists() ? body.startByte() : signatureEnd;
            return this;
        }

        /** Ends the signature before this byte. */
        public Draft signatureUpTo(int offset) {
            signatureEnd = offset;
            return this;
        }

        public Draft signature(String text) {
            signature = shorten(text);
            return this;
        }

        /** Ends its lines with this node, if it exists, rather than with the declaration. */
        public Draft through(Node last) {
            endLine = last.exists() ? last.endLine() : endLine;
            return this;
        }

        /** Adds it with nothing inside, and gives its scope. */
        public int add() {
            int scope = open();
            close();
            return scope;
        }

        /** Adds it as a variable with this value, and gives its scope. */
        public int add(Expr value) {
            return add(() -> value);
        }

        /** The same for a value that is read inside the definition, so that its uses are the definition's. */
        public int add(Supplier<Expr> value) {
            int scope = open();
            bind(EntryKind.RESULT, value.get());
            close();
            return scope;
        }

        /** Adds it and enters its scope, until {@link FactsBuilder#close}. */
        public int open() {
            if (name.isEmpty() || name.length() > MAX_NAME_CHARS) {
                openScope(container, ScopeKind.of(kind), -1, flags);
                return scope();
            }
            int parent = definitionAround(container);
            String ownerName = owner != null ? owner : ownerIn(container);
            int line = nameNode.or(declaration).line();
            Definition definition = new Definition(
                    name,
                    kind,
                    parent,
                    ownerName,
                    signature != null ? signature : writtenSignature(),
                    line,
                    Math.min(line, declaration.or(nameNode).line()),
                    Math.max(line, endLine));
            ScopeKind scopeKind = ScopeKind.of(kind);
            boolean owns = scopeKind == ScopeKind.TYPE || scopeKind == ScopeKind.NAMESPACE;
            innerOwners.add(owns ? clip(definition.qualifiedName(), 2 * MAX_NAME_CHARS) : ownerName);
            definitions.add(definition);
            offsets.add(nameNode, declaration);
            if (container == scope() && scopeKind == ScopeKind.VALUE && (flags & Flags.UNBOUND) == 0) {
                hideLocal(name);
            }
            openScope(container, scopeKind, definitions.size() - 1, flags);
            return scope();
        }

        private String writtenSignature() {
            StringBuilder written = new StringBuilder();
            int from = signatureStart;
            for (ByteRange secret : ByteRange.overlapping(secrets, signatureStart, signatureEnd)) {
                written.append(declaration.tree().oneLine(from, secret.start(), MAX_SIGNATURE_BYTES))
                        .append("***");
                from = secret.end();
            }
            written.append(declaration.tree().oneLine(from, signatureEnd, MAX_SIGNATURE_BYTES));
            String text = from == signatureStart ? written.toString() : shorten(written.toString());
            int end = text.length();
            while (end > 0 && " =:;{,".indexOf(text.charAt(end - 1)) >= 0) {
                end--;
            }
            return text.substring(0, end);
        }
    }

    private static String shorten(String signature) {
        return signature.length() > MAX_SIGNATURE_BYTES ? clip(signature, MAX_SIGNATURE_BYTES) + "…" : signature;
    }

    private static String clip(String text, int maxChars) {
        if (text.length() <= maxChars) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(maxChars - 1)) ? maxChars - 1 : maxChars);
    }
}
