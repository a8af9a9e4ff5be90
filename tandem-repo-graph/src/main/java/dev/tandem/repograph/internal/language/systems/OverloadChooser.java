package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.systems.StaticValue.Symbols;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Chooses among functions of one name, by the number of arguments and then by what is known of their types. */
public record OverloadChooser(SystemsEvaluator evaluator) {
    private static final int MAX_CANDIDATES = 100;
    private static final int EXACT = 3;
    private static final int SUBTYPE = 2;
    private static final int CONVERTIBLE = 1;
    private static final int MISMATCH = -10;
    private static final Pattern NUMBER =
            Pattern.compile("(un)?signed.*|u?(short|int|long).*|s?byte|char|float|double|decimal|s?size_t");

    /** The best of them, each with its other declarations. Unknown if none takes so many arguments. */
    public StaticValue choose(Symbols functions, List<StaticValue> arguments) {
        if (functions.definitions().size() > MAX_CANDIDATES) {
            return Unknown.VALUE;
        }
        Map<List<String>, List<Scope>> bySignature = functions.definitions().stream()
                .collect(Collectors.groupingBy(OverloadChooser::signature, LinkedHashMap::new, Collectors.toList()));
        List<List<Scope>> viable = bySignature.values().stream()
                .filter(declarations -> declarations.stream().anyMatch(each -> each.accepts(arguments.size())))
                .toList();
        if (viable.size() < 2) {
            return viable.isEmpty() ? Unknown.VALUE : functions.narrowed(viable.get(0), Confidence.EXTRACTED);
        }
        TreeMap<Integer, List<List<Scope>>> byScore = new TreeMap<>();
        viable.forEach(each -> byScore.computeIfAbsent(score(each.get(0), arguments), key -> new ArrayList<>())
                .add(each));
        List<List<Scope>> best = byScore.lastEntry().getValue();
        Confidence confidence = best.size() > 1
                ? Confidence.AMBIGUOUS
                : byScore.lastKey() == EXACT * arguments.size() ? Confidence.EXTRACTED : Confidence.INFERRED;
        return functions.narrowed(best.stream().flatMap(List::stream).toList(), confidence);
    }

    /** The last names of its parameters' types, which two declarations of one function have in common. */
    public static List<String> signature(Scope function) {
        List<String> signature = new ArrayList<>();
        for (Entry parameter : function.parameters()) {
            signature.add(spelling(parameter.term()));
        }
        if (function.has(SystemsFlags.CONST)) {
            signature.add("const");
        }
        return signature;
    }

    private static String spelling(Term type) {
        return switch (type.op()) {
            case INSTANCE, GENERIC -> spelling(type.operand(0));
            case ARRAY -> spelling(type.operand(0)) + BuiltinTypes.ARRAY;
            case SPECIAL -> spelling(type.operand(0)) + type.name();
            default -> type.name();
        };
    }

    private int score(Scope function, List<StaticValue> arguments) {
        List<Entry> parameters = function.parameters();
        // Of two that fit equally, the one that needs neither defaults nor a variable list is meant.
        int score = parameters.size() == arguments.size() ? 0 : -1;
        for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
            Entry parameter = parameters.get(i);
            if (parameter.kind() == EntryKind.REST_PARAMETER) {
                score--;
            } else if (arguments.get(i) instanceof StaticType given
                    && evaluator.value(parameter.term()) instanceof StaticType wanted) {
                score += fit(given, wanted);
            }
        }
        return score;
    }

    private int fit(StaticType given, StaticType wanted) {
        if (given.name().isEmpty()
                || given.slot() != null
                || wanted.slot() != null
                || wanted.name().equals("object")) {
            return 0;
        }
        if (given.sharesDeclaration(wanted) || (given.isForeign() && wanted.isForeign() && isSame(given, wanted))) {
            boolean sameShape =
                    given.arguments().isEmpty() == wanted.arguments().isEmpty();
            return sameShape && given.confidence() == Confidence.EXTRACTED ? EXACT : SUBTYPE;
        }
        if (!given.isForeign()) {
            boolean inherits = evaluator.ancestry(given).stream().anyMatch(ancestor -> ancestor.is(wanted));
            return inherits ? SUBTYPE : wanted.isForeign() && !isPrimitive(wanted) ? 0 : MISMATCH;
        }
        if (isNumber(given) && isNumber(wanted)) {
            return CONVERTIBLE;
        }
        if (given.name().equals("null")) {
            return isNumber(wanted) || wanted.name().equals("bool") ? MISMATCH : 0;
        }
        return isPrimitive(wanted) || (!wanted.isForeign() && !isPrimitive(given))
                ? MISMATCH
                : wanted.isForeign() ? 0 : -1;
    }

    private static boolean isSame(StaticType one, StaticType other) {
        if (!one.name().equals(other.name())) {
            return false;
        }
        return !(one.argument(0) instanceof StaticType inner && other.argument(0) instanceof StaticType otherInner)
                || otherInner.slot() != null
                || inner.name().equals(otherInner.name());
    }

    private static boolean isNumber(StaticType type) {
        return type.isForeign() && NUMBER.matcher(type.name()).matches();
    }

    private static boolean isPrimitive(StaticType type) {
        return isNumber(type)
                || (type.isForeign()
                        && (type.name().equals("string") || type.name().equals("bool")));
    }
}
