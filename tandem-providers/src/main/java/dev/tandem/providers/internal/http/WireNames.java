package dev.tandem.providers.internal.http;

import dev.tandem.core.tool.ToolSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Maps tools' names to those that the APIs allow, and back. The same tools always get the same names. */
public final class WireNames {
    private static final int MAX_CHARS = 64;

    private final Map<String, String> toWire = new HashMap<>();
    private final Map<String, String> fromWire = new HashMap<>();

    public WireNames(List<ToolSpec> tools) {
        // Legal names go first, so that a_b keeps its name beside a.b.
        for (ToolSpec tool : tools) {
            if (isLegal(tool.name(), MAX_CHARS)) {
                wire(tool.name());
            }
        }
        tools.forEach(tool -> wire(tool.name()));
    }

    /** A plain loop, since each request checks the id of every call in its history. */
    static boolean isLegal(String name, int maxChars) {
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c > 'z' || !(Character.isLetterOrDigit(c) || c == '_' || c == '-')) {
                return false;
            }
        }
        return !name.isEmpty() && name.length() <= maxChars;
    }

    /** A legal form of the name that is not taken. */
    static String legalize(String name, int maxChars, Predicate<String> taken) {
        String plain = isLegal(name, maxChars) ? name : name.replaceAll("[^a-zA-Z0-9_-]", "_");
        String candidate = plain;
        for (int n = 2; candidate.isEmpty() || candidate.length() > maxChars || taken.test(candidate); n++) {
            String suffix = "_" + n;
            candidate = plain.substring(0, Math.min(plain.length(), maxChars - suffix.length())) + suffix;
        }
        return candidate;
    }

    public String wire(String name) {
        String wire = toWire.get(name);
        if (wire == null) {
            wire = legalize(name, MAX_CHARS, fromWire::containsKey);
            toWire.put(name, wire);
            fromWire.put(wire, name);
        }
        return wire;
    }

    String own(String wire) {
        return fromWire.getOrDefault(wire, wire);
    }
}
