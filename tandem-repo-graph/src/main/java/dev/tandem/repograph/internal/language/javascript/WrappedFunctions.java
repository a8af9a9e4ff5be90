package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.syntax.Node;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a call that wraps a function, such as {@code debounce(() => save())}, from one that only takes a callback. */
final class WrappedFunctions {
    /** What these give is a function, even where it is only passed on. */
    private static final Pattern WRAPPER = Pattern.compile(
            "(?i:.*(?:debounce|throttle|memoize).*)|use\\w*Callback|useEvent|useEffectEvent|once|memo|forwardRef");

    private @Nullable Set<String> calledNames;

    static boolean isKnownWrapper(Node value) {
        Node function = value.field("function");
        return takesFunction(value)
                && WRAPPER.matcher(function.field("property").or(function).text())
                        .matches();
    }

    /** Whether a variable holds a wrapped function: the wrapper is a known one, or the file calls the variable. */
    boolean isWrapped(Node name, Node value) {
        return takesFunction(value)
                && (isKnownWrapper(value) || calledNames(name).contains(name.text()));
    }

    private static boolean takesFunction(Node value) {
        Node first = value.field("arguments").first();
        return value.is("call_expression") && (Functions.isFunction(first) || takesFunction(first));
    }

    private Set<String> calledNames(Node inFile) {
        if (calledNames == null) {
            calledNames = new HashSet<>();
            collect(inFile.tree().root(), calledNames);
        }
        return calledNames;
    }

    private static void collect(Node node, Set<String> names) {
        if (node.is("call_expression") && node.first().is("identifier")) {
            names.add(node.first().text());
        }
        for (Node child = node.first(); child.exists(); child = child.next()) {
            collect(child, names);
        }
    }
}
