package dev.tandem.repograph.internal.language.framework;

import dev.tandem.repograph.internal.language.base.DefinitionOffsets;
import dev.tandem.repograph.internal.language.data.DataFormats;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.FrameworkFacts;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.language.facts.Route;
import dev.tandem.repograph.internal.language.sql.SqlQuery;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.LineCounter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Applies the rules to one file. */
public final class FrameworkReader {
    /** Comments, or the tag of a MyBatis script, may stand before a query's first word. */
    private static final Pattern QUERY = Pattern.compile("(?i)(?:\\s++|--.*+|/\\*[^*]*+\\*/|<script>){0,40}+"
            + "(?:select|insert|update|delete|merge|replace|with)\\s");

    /** The tags of a MyBatis script, which may hold a comparison in an attribute. */
    private static final Pattern TAG = Pattern.compile("</?[a-z]++(?: \\w++=(?:\"[^\"]*+\"|'[^']*+')){0,9} ?/?>");

    private static final Pattern PATH = Pattern.compile("(?:\\$\\{[\\w.]+})?/[\\w/{}:.$*-]*");
    /** A request's path. It may be, or begin with, what the file does not know. */
    private static final Pattern REQUEST = Pattern.compile(
            "(?:https?://localhost[:\\d]*)?((?:\\$\\{[^{}]*})?/[^\\s?#]*|\\$\\{[\\w.]*[A-Z]{2}\\w*}[^\\s?#]*).*");

    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_./\\[\\]-]{1,200}");

    private final SourceFile file;
    private final Set<Reference> references = new LinkedHashSet<>();
    private final RouteReader routes;
    private final EntityReader entities;

    private FrameworkReader(SourceFile file) {
        this.file = file;
        routes = new RouteReader(file);
        entities = new EntityReader(file);
    }

    public static FrameworkFacts ofCode(
            String language, Node root, FileFacts facts, DefinitionOffsets offsets, FrameworkRules rules) {
        return new FrameworkReader(new SourceFile(language, root, facts, offsets, rules)).read();
    }

    /** The secrets of the text have been blanked. */
    public static FrameworkFacts ofTemplate(String text, FrameworkRules rules) {
        Set<Reference> references = new LinkedHashSet<>();
        LineCounter lines = new LineCounter(text);
        for (Rule rule : rules.of(DataFormats.TEMPLATE).of(Shape.TEXT, "text")) {
            List<String> methods = List.of(rule.defaultMethod().orElse(Route.ANY));
            rule.namesIn(text)
                    .filter(name -> name.group(1) != null)
                    .forEach(name -> references.addAll(
                            named(rule, name.group(1), methods, Definition.TOP_LEVEL, lines.lineAt(name.start(1)))));
        }
        return FrameworkFacts.of(List.copyOf(references));
    }

    private FrameworkFacts read() {
        file.annotations()
                .forEach((holder, annotations) -> annotations.stream()
                        .filter(site -> NAME.matcher(site.name()).matches())
                        .forEach(site -> references.add(new Reference(
                                Reference.Kind.ANNOTATION,
                                site.name(),
                                holder,
                                site.node().line()))));
        file.matches().forEach(this::apply);
        routes.followGroupsIntoFunctions();
        references.addAll(entities.references());
        file.literals().forEach(this::readLiteral);
        return new FrameworkFacts(List.copyOf(references), List.copyOf(routes.routes), List.copyOf(routes.mounts));
    }

    private void apply(SourceFile.Match match) {
        switch (match.rule().meaning()) {
            case ROUTE -> routes.route(match);
            case GROUP -> routes.group(match);
            case ROUTER -> routes.router(match);
            case MOUNT, REMOUNT -> routes.mount(match);
            case ENTITY, SUPERCLASS, COLUMN, JOIN, TRANSIENT, TABLE -> entities.add(match);
            case SECTION ->
                file.names(match)
                        .forEach(prefix ->
                                bind(prefix, match.holder(), match.site().node().line()));
            case REQUEST, SETTING, MESSAGE, VIEW -> {
                int line = match.site()
                        .argument(match.rule().nameAt())
                        .or(match.site().node())
                        .line();
                List<String> methods = match.rule().meaning() == Rule.Meaning.REQUEST
                        ? HttpMethods.of(match.site(), match.rule())
                        : List.of();
                file.names(match)
                        .forEach(name -> references.addAll(named(match.rule(), name, methods, match.holder(), line)));
            }
        }
    }

    private static List<Reference> named(Rule rule, String name, List<String> methods, int holder, int line) {
        if (rule.meaning() == Rule.Meaning.REQUEST) {
            Matcher request = REQUEST.matcher(name);
            return methods.stream()
                    .filter(method -> request.matches())
                    .map(method -> new Reference(Reference.Kind.REQUEST, method + " " + request.group(1), holder, line))
                    .toList();
        }
        return Stream.of(Reference.Kind.SETTING, Reference.Kind.MESSAGE, Reference.Kind.VIEW)
                .filter(kind -> kind.name().equals(rule.meaning().name())
                        && NAME.matcher(name).matches())
                .map(kind -> new Reference(kind, name, holder, line))
                .toList();
    }

    /** A class's fields take the keys of their names. A method's result takes them all. */
    private void bind(String prefix, int holder, int line) {
        List<Integer> fields = file.isA(holder, ScopeKind.TYPE) ? file.fieldsOf(holder) : List.of();
        if (fields.isEmpty() && NAME.matcher(prefix).matches()) {
            references.add(new Reference(Reference.Kind.SECTION, prefix, holder, line));
        }
        for (int index : fields) {
            Definition field = file.definition(index);
            references.add(
                    new Reference(Reference.Kind.SECTION, DottedNames.join(prefix, field.name()), index, field.line()));
        }
    }

    /** A query or a path needs no rule, since its text says what it is. */
    private void readLiteral(Node literal) {
        Node whole = literal;
        while (Strings.isSum(whole.parent()) && whole.parent().startByte() == literal.startByte()) {
            whole = whole.parent();
        }
        String text = file.strings.content(literal);
        if (text.startsWith("/") && !text.startsWith("/* ")) {
            readPath(literal);
        } else if ((QUERY.matcher(text).lookingAt() || text.equals("<script>")) && !Strings.isSum(whole.parent())) {
            readQuery(literal, isLineOfQuery(literal) ? literal.parent().children() : Strings.parts(whole));
        }
    }

    /** An annotation may give one query as a list of lines. */
    private static boolean isLineOfQuery(Node literal) {
        return literal.parent().is("element_value_array_initializer")
                && literal.parent().first().equals(literal);
    }

    private void readQuery(Node first, List<Node> parts) {
        String text = joinedByLine(parts, isLineOfQuery(first) ? " " : "");
        references.addAll(
                SqlQuery.inCode(TAG.matcher(text).replaceAll(" ; "), first.line(), file.offsets.around(first)));
    }

    private void readPath(Node literal) {
        Node whole = literal;
        while (Strings.isSum(whole.parent())) {
            whole = whole.parent();
        }
        Node declaration = whole.parent().is("expression_list") ? whole.parent().parent() : whole.parent();
        int holder = Variables.ASSIGNMENTS.contains(declaration.type())
                ? file.offsets.around(literal)
                : Definition.TOP_LEVEL;
        if (file.isA(holder, ScopeKind.VALUE)) {
            int line = whole.line();
            file.strings.of(whole).stream()
                    .filter(PATH.asMatchPredicate())
                    .forEach(path -> references.add(new Reference(Reference.Kind.PATH, path, holder, line)));
        }
    }

    /** The strings, each on the line on which the file has it. */
    private String joinedByLine(List<Node> parts, String separator) {
        StringBuilder text = new StringBuilder();
        int line = parts.get(0).line();
        for (Node part : parts) {
            boolean isLiteral = Strings.LITERALS.contains(part.type());
            text.append("\n".repeat(Math.max(0, part.line() - line)))
                    .append(separator)
                    .append(
                            isLiteral
                                    ? file.strings
                                            .content(part)
                                            .replaceAll("\\\\[nrt]", " ")
                                            .replace("\\\"", "\"")
                                    : " ? ");
            line = isLiteral ? part.endLine() : part.line();
        }
        return text.toString();
    }
}
