package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.internal.language.base.NameSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Blanks the macros that stand among a declaration's words, such as {@code API} and {@code GUARDED_BY(mu)}. The grammar
 * cannot expand them, and would lose the declaration or the whole class. Function bodies are mostly left as they are.
 */
public final class DeclarationMacros {
    private static final Set<String> AFTER_PARAMETERS = NameSet.of("const volatile noexcept throw override final &");

    private final Tokens tokens;
    private final boolean cpp;

    /** The names of the open classes and namespaces. */
    private final Deque<String> open = new ArrayDeque<>();

    private DeclarationMacros(Tokens tokens, boolean cpp) {
        this.tokens = tokens;
        this.cpp = cpp;
    }

    /** Changes the text, and gives it back. */
    public static byte[] blank(byte[] text, boolean cpp) {
        DeclarationMacros macros = new DeclarationMacros(new Tokens(text), cpp);
        int at = 0;
        while (at < macros.tokens.size()) {
            at = macros.declaration(at);
        }
        macros.blankAnywhere();
        return text;
    }

    /** {@code if CONSTEXPR (x)}, {@code (WINAPI *name)(x)} and the keyword in {@code container_of(p, struct s, f)}. */
    private void blankAnywhere() {
        for (int at = 1; at < tokens.size(); at++) {
            int before = tokens.sign(at - 1);
            int after = tokens.sign(at + 1);
            boolean condition = after == '(' && tokens.is(at - 1, "if");
            boolean convention =
                    before == '(' && after == '*' && tokens.sign(at + 3) == ')' && tokens.sign(at + 4) == '(';
            boolean tag = before == ',' && tokens.sign(at + 2) == ',' && tokens.is(at, "struct");
            if (tag || ((condition || convention) && tokens.isMacro(at))) {
                tokens.blank(at, at + 1);
            }
        }
    }

    private int declaration(int start) {
        DeclarationHead head = new DeclarationHead(tokens, start);
        String enclosing = Objects.requireNonNullElse(open.peek(), "");
        int at = head.end();
        int macro = head.name().equals(enclosing) ? -1 : head.loneMacro();
        if (macro >= 0 && tokens.sign(at) == '(') {
            int after = tokens.after(at);
            if (tokens.sign(after) == ';' && macro == start) {
                tokens.blank(macro, after + 1);
                return after + 1;
            }
            if (tokens.sign(after) == '{' && asFunction(macro, at)) {
                return tokens.after(after);
            }
        }
        head.blankSurplus(enclosing);
        if (tokens.isName(at)) {
            return at;
        }
        if (tokens.sign(at) == ':' && !head.hasTag()) {
            return at + 1;
        }
        return tokens.sign(at) == '(' ? afterFunction(at) : rest(at, head);
    }

    /** Makes {@code TEST(Suite, Name)} before a body read as the function {@code TEST Suite::Name()}. */
    private boolean asFunction(int macro, int parenthesis) {
        int first = parenthesis + 1;
        String name = tokens.text(macro);
        if (tokens.isName(first) && (tokens.sign(first + 1) == ',' || tokens.sign(first + 1) == ')')) {
            name = tokens.text(first);
            if (tokens.isName(first + 2) && tokens.sign(first + 3) == ')') {
                name += (cpp ? "::" : "_") + tokens.text(first + 2);
            }
        }
        int to = tokens.after(parenthesis);
        return tokens.replace(macro, to, tokens.text(macro) + " " + name + "()")
                || tokens.replace(macro, to, "_ " + name + "()");
    }

    private int afterFunction(int parenthesis) {
        int at = parenthesis;
        while (tokens.sign(at) == '(') {
            parameters(at);
            at = tokens.after(at);
        }
        while (tokens.isName(at) || tokens.sign(at) == '&') {
            String word = tokens.text(at);
            int next = tokens.sign(at + 1) == '(' ? tokens.after(at + 1) : at + 1;
            if (DeclarationHead.isMacro(word)) {
                tokens.blank(at, next);
            } else if (!AFTER_PARAMETERS.contains(word)) {
                // Unless it is a constraint, a new declaration starts here, after a macro call that needs no semicolon.
                return word.equals("requires") ? rest(at, null) : at;
            }
            at = next;
        }
        return rest(at, null);
    }

    private void parameters(int parenthesis) {
        int close = tokens.after(parenthesis) - 1;
        int at = parenthesis + 1;
        while (at < close) {
            DeclarationHead parameter = new DeclarationHead(tokens, at);
            parameter.blankSurplus("");
            at = parameter.end();
            while (at < close && tokens.sign(at) != ',') {
                at = tokens.after(at);
            }
            at++;
        }
    }

    /** Skips to the next declaration, which may be the first inside this one. */
    private int rest(int from, @Nullable DeclarationHead head) {
        boolean initialized = false;
        for (int at = from; at < tokens.size(); at = tokens.after(at)) {
            int sign = tokens.sign(at);
            initialized |= sign == '=';
            if (sign == '{' && head != null && head.opensDeclarations() && !initialized) {
                open.push(head.name());
                return at + 1;
            }
            if (sign == '{' && head != null && head.isEnum() && !initialized) {
                tokens.blankMacroItems(at + 1, tokens.after(at) - 1, 0);
            }
            if (sign == '}') {
                open.poll();
            }
            if (sign == ';' || sign == '{' || sign == '}') {
                return tokens.after(at);
            }
        }
        return tokens.size();
    }
}
