package dev.tandem.repograph.internal.rank.task;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** The parts of an application that are not parsed as code, and the words by which a title speaks of each. */
public enum ResourceKind {
    PAGE("templates?|pages?|views?|forms?|buttons?|links?|labels?|menus?|html|layouts?|screens?|dialogs?|ui"),
    STYLE("s?css|styles?|styling|stylesheets?|colou?rs?|fonts?|margins?|padding|themes?"),
    QUERY("sql|schemas?|tables?|columns?|migrations?|quer(y|ies)|mappers?|database"),
    SETTING("config(uration)?s?|settings?|propert(y|ies)|profiles?|translations?|dependency|dependencies");

    private final Pattern words;

    ResourceKind(String words) {
        this.words = Pattern.compile("\\b(" + words + ")\\b", Pattern.CASE_INSENSITIVE);
    }

    static Set<ResourceKind> in(String title) {
        Set<ResourceKind> kinds = EnumSet.noneOf(ResourceKind.class);
        Arrays.stream(values()).filter(kind -> kind.words.matcher(title).find()).forEach(kinds::add);
        return kinds;
    }
}
