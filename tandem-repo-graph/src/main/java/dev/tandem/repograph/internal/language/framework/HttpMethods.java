package dev.tandem.repograph.internal.language.framework;

import dev.tandem.repograph.internal.language.facts.Route;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the HTTP methods that a site names. */
final class HttpMethods {
    private static final Pattern METHOD = Pattern.compile(
            "(?i)(?:(?<![a-z])|(?<=Method|Http))(get|post|put|patch|delete|head|options)(?-i:(?![a-z]))");

    private HttpMethods() {}

    /** Those in the argument that the rule names, or else in the site's own name, or else the rule's default. */
    static List<String> of(Site site, Rule rule) {
        return Stream.of(site.argument(rule.methodsAt()).text(), site.name())
                .map(text -> METHOD.matcher(text)
                        .results()
                        .map(method -> method.group(1).toUpperCase(Locale.ROOT))
                        .distinct()
                        .toList())
                .filter(methods -> !methods.isEmpty())
                .findFirst()
                .orElse(List.of(rule.defaultMethod().orElse(Route.ANY)));
    }
}
