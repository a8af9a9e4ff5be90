package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.internal.language.uses.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a type in a doc comment, such as {@code ?Array<Lamp|Fan>} or {@code Lamp[]}, as a value of that type. */
public final class DocType {
    private static final int MAX_CHARS = 500;
    private static final Pattern NAME = Pattern.compile("(?:import\\(['\"][^'\"]++['\"]\\))?[\\w$\\\\.-]*+");

    private final String text;
    private final BiFunction<String, List<Expr>, Expr> named;
    private int at;

    private DocType(String text, BiFunction<String, List<Expr>, Expr> named) {
        this.text = text;
        this.named = named;
    }

    /** The function gives a value of the type that has this name and these arguments. What is not understood is unknown. */
    public static Expr read(String text, BiFunction<String, List<Expr>, Expr> named) {
        if (text.isEmpty() || text.length() > MAX_CHARS) {
            return Expr.UNKNOWN;
        }
        DocType reader = new DocType(text, named);
        Expr type = reader.union();
        reader.take("=");
        return reader.at == text.length() ? type : Expr.UNKNOWN;
    }

    private Expr union() {
        List<Expr> choices = new ArrayList<>();
        do {
            Expr type = primary();
            while (take("[]")) {
                type = ScriptTerms.listOf(type);
            }
            choices.add(type);
        } while (take("|"));
        return ScriptTerms.either(choices);
    }

    private Expr primary() {
        if (take("?") || take("!")) {
            return primary();
        }
        if (take("(")) {
            Expr inner = union();
            return take(")") ? inner : Expr.UNKNOWN;
        }
        Matcher matcher = NAME.matcher(text).region(at, text.length());
        String name = matcher.lookingAt() ? matcher.group() : "";
        at += name.length();
        List<Expr> arguments = new ArrayList<>();
        if (take("<")) {
            do {
                arguments.add(union());
            } while (take(","));
            take(">");
        }
        String bare = name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
        return switch (bare) {
            case "", "any", "unknown", "mixed", "object", "callable" -> Expr.UNKNOWN;
            case "null", "undefined", "void", "false" -> ScriptTerms.nothing();
            case "string", "number", "boolean", "bool", "int", "float", "true" -> ScriptTerms.plain();
            default -> named.apply(bare, arguments);
        };
    }

    private boolean take(String token) {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        boolean there = text.startsWith(token, at);
        at += there ? token.length() : 0;
        return there;
    }
}
