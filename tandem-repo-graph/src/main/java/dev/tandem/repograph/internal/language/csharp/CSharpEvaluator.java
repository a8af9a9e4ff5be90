package dev.tandem.repograph.internal.language.csharp;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.systems.NameContext;
import dev.tandem.repograph.internal.language.systems.NamespaceEvaluator;
import dev.tandem.repograph.internal.language.systems.OverloadChooser;
import dev.tandem.repograph.internal.language.systems.QualifiedNames;
import dev.tandem.repograph.internal.language.systems.StaticType;
import dev.tandem.repograph.internal.language.systems.StaticValue;
import dev.tandem.repograph.internal.language.systems.StaticValue.External;
import dev.tandem.repograph.internal.language.systems.StaticValue.Symbols;
import dev.tandem.repograph.internal.language.systems.SystemsFlags;
import dev.tandem.repograph.internal.language.systems.Unknown;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** C#'s rules: projects, partial and generic types, overloads across base classes, and extension methods. */
final class CSharpEvaluator extends NamespaceEvaluator {
    private static final Pattern ENUMERABLE = Pattern.compile(".*(List|Collection|Enumerable|Dictionary|Set)");
    private static final int MAX_NAMESAKES = 200;

    private final DotNetProjects projects;

    private final Memo.Table<Scope, StaticValue> wholes = memo.table(Unknown.VALUE);

    CSharpEvaluator(CSharpResolver resolver, int file, LinkCollector links) {
        super(resolver, file, links, resolver.names);
        projects = resolver.projects;
    }

    @Override
    protected List<String> impliedNamespaces(int from) {
        return projects.globalUsings(from);
    }

    /** A project's own type hides a namesake in another. */
    @Override
    protected StaticValue visible(QualifiedNames.Namesakes namesakes, NameContext want, int from) {
        List<Scope> all = namesakes.shared().size() > MAX_NAMESAKES
                ? namesakes.byFile().getOrDefault(from, List.of()).stream()
                        .limit(MAX_NAMESAKES)
                        .toList()
                : namesakes.shared();
        List<Scope> fitting = want.select(
                all.stream().filter(each -> !each.has(Flags.UNBOUND)).toList());
        if (fitting.size() < 2) {
            return Symbols.of(fitting);
        }
        String home = projects.folderOf(from);
        List<Scope> own = fitting.stream()
                .filter(each -> projects.folderOf(each.file()).equals(home))
                .toList();
        return Symbols.of(own.isEmpty() ? fitting : own);
    }

    /** {@code Foo} and {@code Foo<T>} are different types. */
    @Override
    protected StaticValue ofArity(StaticValue named, int typeArguments) {
        if (!(named instanceof Symbols symbols)
                || (symbols.first().kind() == ScopeKind.FUNCTION && typeArguments == 0)) {
            return named;
        }
        List<Scope> fitting = symbols.definitions().stream()
                .filter(each -> arity(each) == typeArguments)
                .toList();
        if (fitting.isEmpty()) {
            return External.named(symbols.first().name());
        }
        boolean one = fitting.size() == 1
                || symbols.first().kind() == ScopeKind.FUNCTION
                || (fitting.stream().allMatch(each -> each.has(SystemsFlags.PARTIAL))
                        && fitting.stream()
                                        .map(each -> projects.folderOf(each.file()))
                                        .distinct()
                                        .count()
                                == 1);
        return symbols.narrowed(fitting, one ? Confidence.EXTRACTED : Confidence.AMBIGUOUS);
    }

    private static long arity(Scope definition) {
        return definition.entries().stream()
                .filter(entry ->
                        entry.kind() == EntryKind.TYPE_PARAMETER && entry.term().op() == Op.UNKNOWN)
                .count();
    }

    @Override
    protected StaticType whole(Scope part) {
        if (!part.has(SystemsFlags.PARTIAL) || !part.isDefinition()) {
            return StaticType.of(part);
        }
        StaticValue whole = wholes.get(part, () -> {
            StaticValue parts =
                    visible(names.in(QualifiedNames.container(part), part.name()), NameContext.TYPE, part.file());
            return valueOf(ofArity(parts, (int) arity(part)));
        });
        return whole instanceof StaticType type && type.declarations().contains(part) ? type : StaticType.of(part);
    }

    /** A method hides only those of its own signature in the base types. */
    @Override
    public StaticValue inherited(StaticType type, String name, NameContext want) {
        StaticValue nearest = super.inherited(type, name, want);
        if (!(nearest instanceof Symbols symbols) || symbols.first().kind() != ScopeKind.FUNCTION) {
            return nearest;
        }
        List<Scope> methods = new ArrayList<>();
        Set<List<String>> hidden = new HashSet<>();
        for (StaticType ancestor : ancestry(type)) {
            // A class has all of its interfaces' methods itself, perhaps with their type parameters filled in.
            if (methods.isEmpty() || isInterface(type) || !isInterface(ancestor)) {
                List<Scope> own = declared(ancestor, name, NameContext.CALLABLE).stream()
                        .limit(MAX_NAMESAKES)
                        .filter(each ->
                                each.kind() == ScopeKind.FUNCTION && !hidden.contains(OverloadChooser.signature(each)))
                        .toList();
                own.forEach(each -> hidden.add(OverloadChooser.signature(each)));
                methods.addAll(own);
            }
        }
        return methods.isEmpty() ? symbols : symbols.narrowed(methods, Confidence.EXTRACTED);
    }

    private static boolean isInterface(StaticType type) {
        return type.declarations().stream().anyMatch(each -> each.is(SymbolKind.INTERFACE));
    }

    @Override
    protected StaticValue member(StaticValue owner, Term term, NameContext want) {
        StaticValue found = super.member(owner, term, want);
        if (found.isUnknown() && owner instanceof StaticType type && DotNetLibrary.UNWRAP.contains(term.name())) {
            return want == NameContext.CALLABLE ? StaticType.foreign(BuiltinTypes.FUNCTION, List.of(type)) : type;
        }
        return found;
    }

    /** A type of the repository that is enumerable has LINQ's methods. */
    @Override
    protected StaticValue ofForeignAncestor(StaticType type, String name) {
        return ancestry(type).stream()
                .filter(ancestor ->
                        ancestor.isForeign() && !ancestor.arguments().isEmpty())
                .filter(ancestor -> ENUMERABLE.matcher(ancestor.name()).matches())
                .findFirst()
                .<StaticValue>map(ancestor -> new External(name, ancestor, List.of()))
                .orElse(Unknown.VALUE);
    }

    @Override
    protected StaticValue callee(Term call, StaticValue named) {
        StaticValue callee = super.callee(call, named);
        Term name = call.operand(0).op() == Op.GENERIC ? call.operand(0).operand(0) : call.operand(0);
        if (call.op() == Op.NEW
                || name.op() != Op.MEMBER
                || (callee instanceof Symbols found && found.confidence() == Confidence.EXTRACTED)) {
            return callee;
        }
        StaticValue receiver = value(name.operand(0));
        if (callee instanceof Symbols && !receiver.isUnknown()) {
            return callee;
        }
        return extension(receiver, name, call).or(() -> callee);
    }

    private StaticValue extension(StaticValue receiver, Term name, Term call) {
        Map<String, QualifiedNames.Namesakes> byClass = names.named(name.name());
        if (byClass.isEmpty() || byClass.size() > MAX_NAMESAKES) {
            return Unknown.VALUE;
        }
        List<String> open = searchPath(project.uses(call.file()).scopes().stream()
                .filter(scope -> scope.kind() == ScopeKind.NAMESPACE)
                .findFirst()
                .orElse(call.scope()));
        List<Scope> methods = new TreeMap<>(byClass)
                .entrySet().stream()
                        .filter(entry -> open.contains(DottedNames.withoutLastPart(entry.getKey()))
                                || open.contains(entry.getKey()))
                        .flatMap(entry -> entry.getValue().shared().stream())
                        .filter(method -> method.has(SystemsFlags.EXTENSION) && takes(method, receiver) != null)
                        .toList();
        if (methods.isEmpty()) {
            return Unknown.VALUE;
        }
        List<StaticValue> arguments = new ArrayList<>(List.of(receiver));
        arguments.addAll(arguments(call));
        List<StaticValue> typeArguments = call.operand(0).op() == Op.GENERIC
                ? call.operand(0).operands(1).stream().map(this::type).toList()
                : List.of();
        StaticValue chosen = chooseOverload(new Symbols(methods, null, typeArguments, Confidence.EXTRACTED), arguments);
        return chosen instanceof Symbols best
                ? best.atMost(Objects.requireNonNull(takes(best.first(), receiver)))
                : chosen;
    }

    /** How sure it is that the extension method applies to the receiver; null if it surely does not. */
    private @Nullable Confidence takes(Scope method, StaticValue receiver) {
        List<Entry> parameters = method.parameters();
        if (parameters.isEmpty()
                || !(receiver instanceof StaticType given)
                || !(value(parameters.get(0).term()) instanceof StaticType wanted)) {
            return Confidence.INFERRED;
        }
        if (wanted.slot() != null || wanted.name().equals("object")) {
            return given.confidence();
        }
        for (StaticType ancestor : ancestry(given)) {
            if (ancestor.is(wanted)) {
                return ancestor.confidence();
            }
        }
        // The supertypes of a foreign type are not known.
        boolean open = given.name().isEmpty()
                || (wanted.isForeign() && ancestry(given).stream().anyMatch(StaticType::isForeign));
        return open ? Confidence.INFERRED : null;
    }

    @Override
    protected StaticValue special(Term term, NameContext want) {
        if (term.op() != Op.SPECIAL || term.isSpecial(OPERATOR)) {
            return super.special(term, want);
        }
        Term operand = term.operand(0);
        return switch (term.name()) {
            case CSharpTypes.NULLABLE -> DotNetLibrary.nullable(type(operand));
            case CSharpWalker.ATTRIBUTE ->
                meaning(operand, NameContext.TYPE) instanceof Symbols usual
                        ? usual
                        : meaning(term.operand(1), NameContext.TYPE);
            default ->
                value(operand) instanceof StaticType type ? indexed(type).atMost(type.confidence()) : Unknown.VALUE;
        };
    }

    private StaticValue indexed(StaticType type) {
        if (inherited(type, "this", NameContext.CALLABLE) instanceof Symbols indexer) {
            return resultOf(indexer);
        }
        return collection(type) instanceof StaticType collection ? collection.lastArgument() : Unknown.VALUE;
    }

    @Override
    protected StaticValue element(StaticType type) {
        return collection(type) instanceof StaticType collection ? DotNetLibrary.element(collection) : Unknown.VALUE;
    }

    private StaticValue collection(StaticType type) {
        if (type.isForeign()) {
            return type;
        }
        return ofForeignAncestor(type, "") instanceof External member
                ? Objects.requireNonNull(member.receiver())
                : Unknown.VALUE;
    }

    /** A partial type is linked to once, in the file that is named after it if there is one. */
    @Override
    protected Symbols targets(Symbols symbols) {
        List<Scope> definitions = symbols.definitions();
        if (definitions.size() < 2 || !symbols.first().has(SystemsFlags.PARTIAL)) {
            return symbols;
        }
        Scope main = definitions.stream()
                .filter(each -> ("/" + project.sources().path(each.file())).endsWith("/" + each.name() + ".cs"))
                .findFirst()
                .orElse(symbols.first());
        return symbols.narrowed(List.of(main), Confidence.EXTRACTED);
    }

    @Override
    protected void linkDefinition(Scope definition) {
        Scope owner = definition.parent();
        boolean member = definition.is(SymbolKind.METHOD) || definition.is(SymbolKind.FIELD);
        if (member
                && owner != null
                && owner.kind() == ScopeKind.TYPE
                && !definition.has(Flags.STATIC | Flags.CONSTRUCTOR)) {
            linkOverride(definition, whole(owner));
        }
    }
}
