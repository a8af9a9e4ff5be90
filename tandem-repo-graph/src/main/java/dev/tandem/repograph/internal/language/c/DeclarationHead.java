package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.internal.language.base.NameSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The start of a declaration, up to its parameters, value or body. It should hold one type and one name, so any further word that looks like a
 * macro is treated as one.
 */
final class DeclarationHead {
    private static final int MAX_WORDS = 32;
    private static final Set<String> PRIMITIVES =
            NameSet.of("void char short int long float double signed unsigned bool auto wchar_t _Bool");
    private static final Set<String> QUALIFIERS = NameSet.of("""
            const volatile static extern inline constexpr consteval constinit virtual friend mutable register
            typename thread_local restrict
            """);
    private static final Set<String> TAGS = NameSet.of("struct class union enum namespace");

    /** No macro before one of these can be the declaration's type. */
    private static final Set<String> OPENERS =
            NameSet.of("template using typedef explicit public private protected static_assert");

    private static final Set<String> TYPE_OPERATORS = NameSet.of("decltype typeof __typeof__ __typeof _Atomic");
    private static final Set<String> AFTER_PARAMETERS = NameSet.of("const noexcept override");
    private static final Pattern VARIABLE = Pattern.compile("[a-z].*(?<!_t)");
    private static final Pattern RESERVED = Pattern.compile("__[a-z][a-z_0-9]*|_[A-Z][A-Za-z_]*_");
    private static final Pattern ANNOTATION = Pattern.compile(".*(_.*|API|CALL|CALLBACK|EXPORT|EXTERN|INLINE|DECL)");

    private final Tokens tokens;
    private final List<Word> words = new ArrayList<>();
    private final int end;
    private String tag = "";
    private boolean linkage;

    /** A type or a name, with its qualifiers and arguments. */
    private record Word(int from, int to, String text, Kind kind, boolean afterPointer) {}

    private enum Kind {
        MACRO,
        NAME,
        TYPE
    }

    DeclarationHead(Tokens tokens, int start) {
        this.tokens = tokens;
        boolean afterPointer = false;
        int at = start;
        while (at < tokens.size() && words.size() < MAX_WORDS) {
            int sign = tokens.sign(at);
            String text = tokens.text(at);
            if (sign == '*' || sign == '&') {
                afterPointer = true;
                at++;
            } else if (sign == '[' && tokens.sign(at + 1) == '[') {
                at = tokens.after(at);
            } else if (text.startsWith("\"C") && at > start) {
                linkage = true;
                at++;
            } else if (tokens.isName(at) || text.equals("::") || sign == '~') {
                at = word(at, text, afterPointer);
            } else {
                break;
            }
        }
        end = at;
    }

    static boolean isMacro(String word) {
        return isCapitals(word)
                || (word.startsWith("_") && RESERVED.matcher(word).matches());
    }

    private static boolean isCapitals(String word) {
        boolean letter = false;
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if (c >= 'a') {
                return false;
            }
            letter |= c >= 'A' && c <= 'Z';
        }
        return letter && word.length() > 1;
    }

    private int word(int at, String text, boolean afterPointer) {
        if (OPENERS.contains(text) || (TAGS.contains(text) && tag.isEmpty())) {
            blankMacros(word -> true);
            tag = TAGS.contains(text) ? text : tag;
            int after = tokens.afterAngles(at + 1);
            tokens.blankMacroItems(at + 2, after - 1, 1);
            return after;
        }
        if (QUALIFIERS.contains(text) || TAGS.contains(text) || (text.equals("final") && !tag.isEmpty())) {
            return at + 1;
        }
        int to = afterQualifiedName(at);
        Kind kind = PRIMITIVES.contains(text) ? Kind.TYPE : to == at + 1 && isMacro(text) ? Kind.MACRO : Kind.NAME;
        if (TYPE_OPERATORS.contains(text)) {
            kind = Kind.TYPE;
            to = tokens.sign(to) == '(' ? tokens.after(to) : to;
        } else if (kind == Kind.MACRO && tokens.sign(to) == '(' && takesArguments(to)) {
            int after = tokens.after(to);
            tokens.blank(to, after);
            to = after;
        }
        words.add(new Word(at, to, text, kind, afterPointer));
        return to;
    }

    /** Whether the parentheses after a macro are its own, and not the parameters of a function of that name. */
    private boolean takesArguments(int parenthesis) {
        int next = tokens.after(parenthesis);
        if (words.stream().filter(word -> word.kind() != Kind.MACRO).limit(2).count() == 2
                && words.get(words.size() - 1).kind() == Kind.NAME) {
            return true;
        }
        if (tokens.sign(parenthesis + 1) == '*') {
            return false;
        }
        boolean typed = words.stream().anyMatch(word -> word.kind() != Kind.MACRO);
        return (tokens.isName(next)
                        && !AFTER_PARAMETERS.contains(tokens.text(next))
                        && !(typed && isMacro(tokens.text(next))))
                || tokens.sign(next) == '}'
                || tokens.sign(next) == '*'
                || tokens.sign(next) == '~'
                || next >= tokens.size();
    }

    private int afterQualifiedName(int start) {
        int at = tokens.text(start).equals("::") ? start + 1 : start;
        while (true) {
            at += tokens.sign(at) == '~' ? 1 : 0;
            if (tokens.text(at).equals("operator")) {
                return afterOperator(at);
            }
            at = tokens.isName(at) ? tokens.afterAngles(at + 1) : at;
            if (!tokens.text(at).equals("::")) {
                return Math.max(at, start + 1);
            }
            at += tokens.text(at + 1).equals("template") ? 2 : 1;
        }
    }

    private int afterOperator(int keyword) {
        int at = keyword + 2;
        while (at < tokens.size() && "(;{}".indexOf(tokens.sign(at)) < 0) {
            at++;
        }
        return at;
    }

    /** The index of the token after it. */
    int end() {
        return end;
    }

    /** Whether a brace after it opens a list of declarations. */
    boolean opensDeclarations() {
        return tag.isEmpty() ? linkage : !tag.equals("enum");
    }

    boolean isEnum() {
        return tag.equals("enum");
    }

    boolean hasTag() {
        return !tag.isEmpty();
    }

    String name() {
        return words.isEmpty() ? "" : words.get(words.size() - 1).text();
    }

    /** The index of the macro that it ends with, if it holds nothing but macros in capitals; else -1. */
    int loneMacro() {
        boolean lone = tag.isEmpty() && words.size() == 1 && isCapitals(name());
        return lone && words.get(0).kind() == Kind.MACRO ? words.get(0).from() : -1;
    }

    /** Leaves the name, and a type unless it is a constructor of the class around it, or the like. */
    void blankSurplus(String enclosingClass) {
        int next = tokens.sign(end);
        if (next == '}' || end >= tokens.size() || words.size() == MAX_WORDS) {
            blankMacros(word -> true);
            return;
        }
        if (words.size() < 2) {
            return;
        }
        boolean typeHead = !tag.isEmpty() && (next == '{' || next == ':');
        Word name = declaredName(typeHead);
        List<Word> before = words.subList(0, words.indexOf(name));
        boolean typeless = typeHead || (next == '(' && needsNoType(name, enclosingClass));
        Word type = typeless || before.stream().anyMatch(word -> word.kind() != Kind.MACRO)
                ? name
                : before.stream()
                        .filter(word -> !word.afterPointer())
                        .reduce((kept, later) -> isAnnotation(later) && !isAnnotation(kept) ? kept : later)
                        .orElse(name);
        blankMacros(word -> !word.equals(name) && !word.equals(type));
    }

    private static boolean isAnnotation(Word word) {
        return ANNOTATION.matcher(word.text()).matches();
    }

    /** The last word, unless it is a macro that follows a name, as in {@code int count UNUSED}. */
    private Word declaredName(boolean typeHead) {
        int last = words.size() - 1;
        int plain = last;
        while (plain > 0 && words.get(plain).kind() == Kind.MACRO) {
            plain--;
        }
        Word word = words.get(plain);
        if (word.kind() != Kind.NAME || (tokens.sign(end) == '(' && plain < last)) {
            return words.get(last);
        }
        boolean typed = words.subList(0, plain).stream().anyMatch(each -> each.kind() != Kind.MACRO);
        boolean lowerCase = VARIABLE.matcher(word.text()).matches() && word.to() == word.from() + 1;
        return typeHead || typed || word.afterPointer() || (plain > 0 && lowerCase) ? word : words.get(last);
    }

    private boolean needsNoType(Word name, String enclosingClass) {
        return name.text().equals(enclosingClass)
                || name.text().equals("~")
                || (name.text().equals("operator")
                        && tokens.isName(name.from() + 1)
                        && !tokens.is(name.from() + 1, "new")
                        && !tokens.is(name.from() + 1, "delete"))
                || tokens.sign(tokens.after(end)) == ':';
    }

    private void blankMacros(Predicate<Word> which) {
        words.removeIf(word -> {
            boolean surplus = word.kind() == Kind.MACRO && which.test(word);
            if (surplus) {
                tokens.blank(word.from(), word.to());
            }
            return surplus;
        });
    }
}
