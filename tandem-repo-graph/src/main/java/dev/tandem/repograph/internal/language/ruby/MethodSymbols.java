package dev.tandem.repograph.internal.language.ruby;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The symbols among a call's arguments that name methods, as in {@code before_action :sign_in} or {@code send(:run)}. */
final class MethodSymbols {
    /** Each symbol names a method of the class's instances. */
    private static final Pattern CALLBACK = Pattern.compile(
            "(?:(?:skip|prepend|append)_)?(?:before|after|around)_\\w+|validate|helper_method|layout|setup|teardown");

    /** These options of any macro name such a method. */
    private static final Set<String> OPTIONS = NameSet.of("if unless reject_if");

    /** The first argument names a method of the receiver, which is called. */
    private static final Set<String> SENDERS = NameSet.of("send __send__ public_send try try!");

    private static final Set<String> FINDERS = NameSet.of("method public_method respond_to?");

    private MethodSymbols() {}

    /** For a call in the body of a class. */
    static void inMacro(String macro, Node arguments, Expr instance, FactsBuilder facts) {
        boolean callback = CALLBACK.matcher(macro).matches();
        for (Node argument : arguments.children()) {
            String option = argument.field("key").text().replace(":", "");
            if (OPTIONS.contains(option) || (option.equals("with") && macro.equals("rescue_from"))) {
                refer(argument.field("value"), instance, facts);
            } else if (callback) {
                refer(argument, instance, facts);
            }
        }
    }

    private static void refer(Node symbols, Expr receiver, FactsBuilder facts) {
        for (Node symbol : symbols.is("array") ? symbols.children() : List.of(symbols)) {
            if (symbol.is("simple_symbol")) {
                facts.refer(symbol, receiver.member(RubyDefinitions.literalName(symbol)));
            }
        }
    }

    /** For any call. */
    static void inReflection(String method, Node arguments, Expr receiver, FactsBuilder facts) {
        Node first = arguments.first();
        String name = RubyDefinitions.literalName(first);
        if (name.isEmpty()) {
            return;
        }
        if (SENDERS.contains(method)) {
            facts.call(first, receiver.member(name), List.of());
        } else if (FINDERS.contains(method) || method.equals("instance_method")) {
            facts.refer(first, (FINDERS.contains(method) ? receiver : receiver.instance()).member(name));
        }
    }
}
