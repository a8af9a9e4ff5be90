package dev.tandem.repograph.internal.language.ruby;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.syntax.Node;

/** Records the calls that load a file. One that is relative to the caller is written with a leading dot. */
final class Requires {
    private Requires() {}

    static void read(String method, Node arguments, FactsBuilder facts) {
        String feature = switch (method) {
            case "require", "load" -> feature(arguments.first());
            case "autoload" -> feature(arguments.first().next());
            case "require_relative" -> relative(feature(arguments.first()));
            default -> "";
        };
        facts.addImport(feature, arguments);
    }

    private static String feature(Node node) {
        if (!node.is("call") || !node.field("method").text().equals("expand_path")) {
            return node.is("string") ? RubyDefinitions.literalName(node) : "";
        }
        String path = RubyDefinitions.literalName(node.field("arguments").first());
        return switch (node.field("arguments").last().text()) {
            case "__dir__", "File.dirname(__FILE__)" -> relative(path);
            case "__FILE__" -> path.startsWith("../") ? relative(path.substring("../".length())) : "";
            default -> "";
        };
    }

    private static String relative(String path) {
        return path.isEmpty() || path.startsWith(".") ? path : "./" + path;
    }
}
