package dev.tandem.repograph.internal.language.framework;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.DefinitionOffsets;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One file of code as rules see it: its sites, and which rule each of them matches. */
final class SourceFile {
    private static final Set<String> ANNOTATIONS = NameSet.of("annotation marker_annotation decorator");
    /** In other grammars, an attribute is something else. */
    private static final Set<String> WITH_ATTRIBUTES = NameSet.of("csharp php rust");

    private static final Set<String> INTERPOLATING = NameSet.of("kotlin");
    private static final Set<String> RETURNS = NameSet.of("return_statement jump_expression function_body");

    /** A site with the first rule that fits it, and the index of the definition that it belongs to. */
    record Match(Site site, Rule rule, int holder) {}

    final Node root;
    final DefinitionOffsets offsets;
    final Variables variables;
    final Strings strings;
    private final String language;
    private final FrameworkRules.ForLanguage rules;
    private final List<Import> imports;
    /** By the index of the definition that carries them. */
    private final Map<Integer, List<Site>> annotations = new TreeMap<>();

    /** What follows each run of annotations, so that a run is walked once. */
    private final Map<Node, Node> declarations = new HashMap<>();

    private final List<Site> sites = new ArrayList<>();
    private final List<Node> literals = new ArrayList<>();

    SourceFile(String language, Node root, FileFacts facts, DefinitionOffsets offsets, FrameworkRules rules) {
        this.language = language;
        this.root = root;
        this.offsets = offsets;
        this.rules = rules.of(language);
        imports = facts.imports();
        variables = new Variables(root, offsets);
        strings = new Strings(variables, facts.secrets(), INTERPOLATING.contains(language));
        root.forEachBelow(this::mayBeSite, this::visit);
    }

    private boolean mayBeSite(String type) {
        return Site.ARGUMENT_LISTS.contains(type)
                || Strings.LITERALS.contains(type)
                || isAnnotation(type)
                || ((type.equals("member_expression") || type.equals("object_pattern")) && rules.has(Shape.INDEX))
                || (RETURNS.contains(type) && rules.has(Shape.RETURN));
    }

    private boolean isAnnotation(String type) {
        return ANNOTATIONS.contains(type) || (type.equals("attribute") && WITH_ATTRIBUTES.contains(language));
    }

    private void visit(Node node) {
        if (Site.ARGUMENT_LISTS.contains(node.type())) {
            boolean isOfAnnotation = isAnnotation(node.parent().type())
                    || isAnnotation(node.parent().parent().type());
            if (!isOfAnnotation && isNamedByRule(Shape.CALL, Site.nameBefore(node))) {
                sites.add(Site.call(node));
            }
        } else if (Strings.LITERALS.contains(node.type())) {
            literals.add(node);
            Node sign = node.tokenBefore();
            if (sign.is("=") || sign.is("[")) {
                add(sign.is("=") ? Shape.ASSIGNMENT : Shape.INDEX, sign.tokenBefore(), node);
            }
        } else if (node.is("member_expression")) {
            add(Shape.INDEX, node.first().field("property"), node.last());
        } else if (node.is("object_pattern")) {
            // As in "const { PORT } = process.env".
            node.children()
                    .forEach(key -> add(
                            Shape.INDEX,
                            node.next().field("property"),
                            key.first().or(key)));
        } else if (!RETURNS.contains(node.type())) {
            Site site = Site.annotation(node);
            annotations.computeIfAbsent(carrier(node), any -> new ArrayList<>()).add(site);
            sites.add(site);
        } else if (!annotations.isEmpty() && (node.has("return") || node.has("="))) {
            sites.add(new Site(Shape.RETURN, "return", node, Node.NONE, List.of(node.last())));
        }
    }

    private void add(Shape shape, Node name, Node value) {
        if (isNamedByRule(shape, name)) {
            sites.add(Site.of(shape, name, value));
        }
    }

    private boolean isNamedByRule(Shape shape, Node name) {
        return rules.has(shape) && !rules.of(shape, name.text()).isEmpty();
    }

    private int carrier(Node annotation) {
        Node next = annotation.parent().is("attribute_item") ? annotation.parent() : annotation;
        // Only these two stand beside a declaration, and not in it.
        boolean beside = next.is("decorator") || next.is("attribute_item");
        return offsets.annotatedBy(annotation, beside ? declarationAfter(next) : Node.NONE);
    }

    private Node declarationAfter(Node annotation) {
        List<Node> passed = new ArrayList<>();
        Node next = annotation;
        while (next.is(annotation.type())) {
            passed.add(next);
            next = declarations.getOrDefault(next, next.next());
        }
        for (Node each : passed) {
            declarations.put(each, next);
        }
        return next;
    }

    /** The annotations of each definition, by its index. */
    Map<Integer, List<Site>> annotations() {
        return annotations;
    }

    /** Every string literal, in order. */
    List<Node> literals() {
        return literals;
    }

    /** In source order. */
    List<Match> matches() {
        return sites.stream().flatMap(site -> match(site).stream()).toList();
    }

    Optional<Match> match(Site site) {
        List<Rule> named = rules.of(site.shape(), site.name());
        if (named.isEmpty()) {
            return Optional.empty();
        }
        int holder = site.shape() == Shape.ANNOTATION ? carrier(site.node()) : offsets.around(site.node());
        return named.stream()
                .filter(rule -> fits(rule.conditions(), site, holder))
                .findFirst()
                .map(rule -> new Match(site, rule, holder));
    }

    private boolean fits(Rule.Conditions wanted, Site site, int holder) {
        return site.arguments().size() >= wanted.minArguments()
                && (!wanted.onType() || isA(holder, ScopeKind.TYPE))
                && (wanted.within().isEmpty() || isWithin(holder, wanted.within()))
                && wanted.imports().stream()
                        .allMatch(part ->
                                imports.stream().anyMatch(each -> each.target().contains(part)))
                && wanted.receiver().stream()
                        .allMatch(name -> receiverNames(site).anyMatch(name.asMatchPredicate()))
                && wanted.after().stream()
                        .allMatch(name ->
                                site.earlierCalls().anyMatch(call -> call.name().equals(name)))
                && wanted.with().stream().allMatch(site::isGiven);
    }

    /** The receiver's name, and that of the call which made its value. */
    private Stream<String> receiverNames(Site site) {
        String name = site.receiverName();
        return Stream.concat(
                Stream.of(name),
                Stream.of(name)
                        .filter(any -> !name.isEmpty())
                        .flatMap(any -> Site.at(variables.valueOf(name, site.node())).stream())
                        .map(Site::name));
    }

    private boolean isWithin(int holder, List<String> names) {
        return outwards(holder)
                .flatMap(index -> annotations.getOrDefault(index, List.of()).stream())
                .anyMatch(annotation -> names.contains(annotation.name()));
    }

    /** The definition and those around it, innermost first. */
    Stream<Integer> outwards(int definition) {
        return Stream.iterate(
                definition,
                at -> at != Definition.TOP_LEVEL,
                at -> definition(at).parent());
    }

    boolean isA(int definition, ScopeKind kind) {
        return definition != Definition.TOP_LEVEL
                && ScopeKind.of(definition(definition).kind()) == kind;
    }

    Definition definition(int index) {
        return offsets.definitions().get(index);
    }

    /** The indexes of a type's fields. */
    List<Integer> fieldsOf(int type) {
        return IntStream.range(type + 1, offsets.definitions().size())
                .takeWhile(index ->
                        definition(index).startLine() <= definition(type).endLine())
                .filter(index ->
                        definition(index).parent() == type && definition(index).kind() == SymbolKind.FIELD)
                .boxed()
                .toList();
    }

    /** The names or paths that a site gives, where its rule says that they are. */
    List<String> names(Match match) {
        List<String> places = match.rule().nameAt();
        boolean inOtherAnnotation = places.stream().anyMatch(place -> place.startsWith("@"));
        Node value = (inOtherAnnotation ? annotations.getOrDefault(match.holder(), List.of()) : List.<Site>of())
                .stream()
                        .filter(other -> places.contains("@" + other.name()))
                        .findFirst()
                        .map(other -> other.argument(List.of("0", "value")))
                        .orElseGet(() -> match.site().argument(places));
        List<String> prefixes = strings.of(match.site().argument(match.rule().prefixAt()));
        List<String> values = value.type().contains("property_identifier") ? List.of(value.text()) : strings.of(value);
        return values.stream()
                .flatMap(text -> text.isEmpty() && match.rule().match().isEmpty()
                        ? Stream.of(text)
                        : match.rule().namesIn(text).map(name -> Objects.requireNonNullElse(name.group(1), "")))
                .map(name -> prefixes.isEmpty() ? name : DottedNames.join(prefixes.get(0), name))
                .toList();
    }
}
