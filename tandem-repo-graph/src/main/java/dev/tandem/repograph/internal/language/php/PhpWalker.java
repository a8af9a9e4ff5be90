package dev.tandem.repograph.internal.language.php;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.script.DocComment;
import dev.tandem.repograph.internal.language.script.Locals;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads PHP's statements and expressions: records their calls, references and includes, and gives their values. */
public final class PhpWalker extends Walker {

    private static final Pattern CALLABLE = Pattern.compile("['\"]([\\w\\\\]++)(?:(::|@)(\\w++))?['\"]");

    /** Where Laravel looks for the class in {@code 'Controller@method'}. */
    private static final String CONTROLLERS = "App\\Http\\Controllers\\";

    private static final Set<String> TAKES_CALLBACK = NameSet.of("""
    call_user_func call_user_func_array array_map array_filter array_reduce array_walk usort uasort uksort
    preg_replace_callback register_shutdown_function set_error_handler set_exception_handler
    spl_autoload_register add_action add_filter add_shortcode
    """);

    private final PhpNames names;
    private final PhpDefinitions definitions;
    private final Locals locals;

    public PhpWalker(FactsBuilder facts) {
        super(facts);
        names = new PhpNames(facts);
        definitions = new PhpDefinitions(facts, names, this);
        locals = new Locals(facts);
    }

    @Override
    public Expr visit(Node node) {
        return switch (node.type()) {
            case "variable_name" -> variable(node.text());
            case "name", "qualified_name", "relative_name" -> facts.refer(node, names.functionOrConstant(node.text()));
            case "function_call_expression" -> functionCall(node);
            case "member_call_expression", "nullsafe_member_call_expression" ->
                methodCall(visit(node.field("object")), node);
            case "scoped_call_expression" -> methodCall(classOf(node.field("scope")), node);
            case "member_access_expression", "nullsafe_member_access_expression" ->
                member(visit(node.field("object")), "$", node.field("name"));
            case "scoped_property_access_expression" ->
                member(classOf(node.field("scope")), "$", node.field("name").first());
            case "class_constant_access_expression" -> member(classOf(node.first()), "", node.last());
            case "object_creation_expression", "attribute" -> construct(node);
            case "anonymous_function", "arrow_function" -> definitions.closure(node, Expr.UNKNOWN);
            case "assignment_expression" -> {
                Expr assigned = visit(node.field("right"));
                Expr documented =
                        definitions.documented(DocComment.of(node.docComment()).type("var"));
                yield assignment(node.field("left"), documented.isUnknown() ? assigned : documented);
            }
            case "parenthesized_expression", "clone_expression", "argument" -> visit(node.last());
            case "conditional_expression" -> {
                Expr condition = visit(node.field("condition"));
                Node chosen = node.field("body");
                yield ScriptTerms.either(chosen.exists() ? visit(chosen) : condition, visit(node.field("alternative")));
            }
            case "binary_expression" -> {
                Expr left = visit(node.field("left"));
                Expr right = node.has("instanceof") ? classOf(node.field("right")) : visit(node.field("right"));
                yield node.has("??") ? ScriptTerms.either(left, right) : ScriptTerms.plain();
            }
            case "null" -> ScriptTerms.nothing();
            case "integer", "float", "boolean" -> ScriptTerms.plain();
            case "string", "encapsed_string" -> {
                callableString(node);
                yield node.is("string") ? ScriptTerms.plain() : visitThen(node, Expr.UNKNOWN);
            }
            case "array_creation_expression" -> array(node);
            default -> {
                statement(node);
                yield Expr.UNKNOWN;
            }
        };
    }

    private void statement(Node node) {
        switch (node.type()) {
            case "namespace_definition" -> {
                names.enter(node.field("name").text());
                visitChildren(node.field("body"));
            }
            case "namespace_use_declaration" -> names.use(node);
            case "class_declaration" -> definitions.type(SymbolKind.CLASS, node);
            case "interface_declaration" -> definitions.type(SymbolKind.INTERFACE, node);
            case "trait_declaration" -> definitions.type(SymbolKind.TRAIT, node);
            case "enum_declaration" -> definitions.type(SymbolKind.ENUM, node);
            case "enum_case" -> definitions.enumCase(node);
            case "function_definition", "method_declaration" -> definitions.function(node);
            case "property_declaration" -> definitions.properties(node);
            case "const_declaration" -> definitions.constants(node);
            case "return_statement" ->
                definitions.returns(node.first().exists() ? visit(node.first()) : ScriptTerms.nothing());
            case "compound_statement", "case_statement", "default_statement", "colon_block" ->
                locals.branch(() -> visitChildren(node));
            case "foreach_statement" -> {
                Node target = node.first().next();
                assignment(target.is("pair") ? target.last() : target, ScriptTerms.each(visit(node.first())));
                visit(target.next());
            }
            case "catch_clause" -> {
                facts.local(node.field("name").text(), definitions.typed(node.field("type")));
                visit(node.field("body"));
            }
            case "require_expression", "require_once_expression", "include_expression", "include_once_expression" -> {
                facts.addImport(includedPath(node.first()), node);
                visitChildren(node);
            }
            case "use_declaration", "declare_directive", "named_label_statement", "goto_statement" -> {}
            default -> visitChildren(node);
        }
    }

    /** Reads the body of a function, which has variables of its own. */
    Expr isolated(Node body) {
        return locals.isolated(() -> visit(body));
    }

    private Expr variable(String name) {
        if (name.equals("$this")) {
            return definitions.self();
        }
        Expr local = facts.name(name);
        return local.isLocal() ? local : Expr.UNKNOWN;
    }

    private Expr assignment(Node target, Expr value) {
        if (target.is("variable_name")) {
            locals.assign(target.text(), value);
        } else if (target.is("list_literal") || target.is("by_ref")) {
            target.children().forEach(each -> assignment(each, Expr.UNKNOWN));
        } else {
            Node object = target.field("object");
            if (object.is("variable_name") && object.text().equals("$this")) {
                definitions.assignProperty(target.field("name").text(), value);
            }
            visit(target);
        }
        return value;
    }

    /** An array of a class or an object and a string, such as {@code [Cart::class, 'total']}, names a method. */
    private Expr array(Node node) {
        Node first = node.first();
        Node method = literal(first.next().first());
        if (!method.exists()
                || first.has("=>")
                || first.next().has("=>")
                || first.next().next().exists()) {
            return visitThen(node, Expr.UNKNOWN);
        }
        Node owner = first.first();
        Expr receiver;
        if (owner.is("class_constant_access_expression") && owner.last().text().equals("class")) {
            receiver = classOf(owner.first());
        } else if (owner.is("string")) {
            receiver =
                    names.type(fullName(owner.text().substring(1, owner.text().length() - 1)));
        } else {
            receiver = owner.text().equals("__CLASS__") ? definitions.self() : visit(owner);
        }
        facts.refer(method, receiver.member(method.text()));
        return Expr.UNKNOWN;
    }

    /** A string that names a method with its class, or a function where a callback is expected. */
    private void callableString(Node string) {
        Matcher callable = CALLABLE.matcher(string.text());
        if (!callable.matches()) {
            return;
        }
        String name = callable.group(1);
        if (callable.group(2) == null) {
            if (TAKES_CALLBACK.contains(
                    string.parent().parent().parent().field("function").text())) {
                facts.refer(string, names.type(fullName(name)));
            }
            return;
        }
        boolean controller = callable.group(2).equals("@") && !name.contains("App\\");
        facts.refer(
                string,
                names.type(fullName((controller ? CONTROLLERS : "") + name)).member(callable.group(3)));
    }

    /** A name in a string is never relative to the file's namespace. */
    private static String fullName(String inString) {
        String name = inString.replace("\\\\", "\\");
        return name.startsWith("\\") ? name : "\\" + name;
    }

    private static boolean isName(Node node) {
        return node.is("name") || node.is("qualified_name") || node.is("relative_name") || node.is("relative_scope");
    }

    /** What stands before {@code ::}: a class, or an object whose class is meant. */
    private Expr classOf(Node node) {
        if (!isName(node)) {
            return visit(node);
        }
        Expr type = definitions.className(node);
        return node.is("relative_scope") ? type : facts.refer(node, type);
    }

    /** A property's name keeps its dollar sign, which tells it from a method's. */
    private Expr member(Expr receiver, String sigil, Node name) {
        if (!name.is("name")) {
            visit(name);
            return Expr.UNKNOWN;
        }
        return facts.refer(name, receiver.member(sigil + name.text()));
    }

    private Expr methodCall(Expr receiver, Node node) {
        Node name = node.field("name");
        Expr result = name.is("name") ? facts.call(name, receiver.member(name.text()), List.of()) : Expr.UNKNOWN;
        Node first = node.field("arguments").first();
        if (!first.next().exists()
                && (first.last().is("arrow_function") || first.last().is("anonymous_function"))) {
            definitions.closure(first.last(), ScriptTerms.givenBy(receiver));
        } else {
            visit(node.field("arguments"));
        }
        return result;
    }

    private Expr functionCall(Node node) {
        Node function = node.field("function");
        Node first = node.field("arguments").first();
        if (isName(function)
                && PhpNames.lastName(function.text()).equals("define")
                && literal(first.first()).exists()) {
            definitions.defined(literal(first.first()), node, first.next());
            return ScriptTerms.plain();
        }
        Expr callee = isName(function) ? names.functionOrConstant(function.text()) : visit(function);
        Expr result = facts.call(function, callee, List.of());
        visit(node.field("arguments"));
        return result;
    }

    private Expr construct(Node node) {
        Node type = node.first();
        if (type.is("anonymous_class")) {
            visit(type.child("arguments"));
            return definitions.type(SymbolKind.CLASS, type);
        }
        Expr made = isName(type) ? facts.construct(type, definitions.className(type), List.of()) : Expr.UNKNOWN;
        visit(node.child("arguments"));
        return made;
    }

    /** The text of a string that has no variable or escape in it. */
    private static Node literal(Node node) {
        boolean plain = (node.is("string") || node.is("encapsed_string"))
                && !node.first().next().exists();
        return plain && node.first().is("string_content") ? node.first() : Node.NONE;
    }

    /** The path of an include, which starts with a dot or holds one; empty if it is computed. */
    private static String includedPath(Node node) {
        if (node.is("parenthesized_expression")) {
            return includedPath(node.first());
        }
        String tail = literal(node.field("right").or(node)).text();
        String folder = switch (node.field("left").text()) {
            case "" -> tail.contains(".") ? "" : "./";
            case "__DIR__", "dirname(__FILE__)", "dirname( __FILE__ )" -> ".";
            case "dirname(__DIR__)", "dirname( __DIR__ )" -> "..";
            default -> null;
        };
        return folder == null || tail.isEmpty() ? "" : folder + tail;
    }
}
