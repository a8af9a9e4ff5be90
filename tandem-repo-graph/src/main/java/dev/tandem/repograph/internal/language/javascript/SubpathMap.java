package dev.tandem.repograph.internal.language.javascript;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Looks a specifier up in a tsconfig's {@code paths}, or in a package's {@code exports} or {@code imports}. */
final class SubpathMap {
    private static final Set<String> USUAL_CONDITIONS = Set.of("node", "default");

    private SubpathMap() {}

    /**
     * The targets of the exact key, or else of the {@code *} pattern with the longest prefix. Those under the wanted
     * or the usual conditions come first; the rest follow, as a repository often holds only their files.
     */
    static List<String> targets(JsonNode map, String specifier, Set<String> conditions) {
        JsonNode value = map.path(specifier);
        String wildcard = "";
        if (value.isMissingNode()) {
            String best = "";
            for (Map.Entry<String, JsonNode> entry : map.properties()) {
                String key = entry.getKey();
                int star = key.indexOf('*');
                if (star >= 0 && isMoreSpecific(key, best) && matches(key, star, specifier)) {
                    best = key;
                    value = entry.getValue();
                    wildcard = specifier.substring(star, specifier.length() - (key.length() - star - 1));
                }
            }
        }
        return expand(value, wildcard, conditions);
    }

    /** The targets of one entry: a string, an array of fallbacks or an object of conditions. */
    static List<String> expand(JsonNode value, String wildcard, Set<String> conditions) {
        List<String> wanted = new ArrayList<>();
        List<String> others = new ArrayList<>();
        collect(value, conditions, wanted, others);
        wanted.addAll(others);
        wanted.replaceAll(target -> target.replace("*", wildcard));
        return wanted;
    }

    private static void collect(JsonNode value, Set<String> conditions, List<String> wanted, List<String> others) {
        if (value.isTextual()) {
            wanted.add(value.asText(""));
        }
        if (value.isArray()) {
            value.forEach(fallback -> collect(fallback, conditions, wanted, others));
        }
        for (Map.Entry<String, JsonNode> entry : value.properties()) {
            boolean holds = conditions.contains(entry.getKey()) || USUAL_CONDITIONS.contains(entry.getKey());
            collect(entry.getValue(), conditions, holds ? wanted : others, others);
        }
    }

    private static boolean isMoreSpecific(String key, String other) {
        int longerPrefix = key.indexOf('*') - other.indexOf('*');
        return longerPrefix > 0 || (longerPrefix == 0 && key.length() > other.length());
    }

    private static boolean matches(String key, int star, String specifier) {
        return specifier.length() >= key.length() - 1
                && specifier.regionMatches(0, key, 0, star)
                && specifier.endsWith(key.substring(star + 1));
    }
}
