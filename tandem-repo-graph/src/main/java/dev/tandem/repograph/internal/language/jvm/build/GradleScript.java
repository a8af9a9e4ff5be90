package dev.tandem.repograph.internal.language.jvm.build;

import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the projects that a Gradle script depends on. A script is a program, so it is searched and never run. */
final class GradleScript {
    private static final Pattern PROJECT = Pattern.compile("//[^\\n]*+"
            + "|\\bproject\\s{0,9}\\(\\s{0,9}(?:path\\s{0,9}[:=]\\s{0,9})?[\"']([\\w:.-]++)[\"']"
            + "|\\bprojects\\.([\\w.]++)");

    private GradleScript() {}

    /** The last part of each project's path, as {@link #key} spells it. */
    static List<String> dependencies(String script) {
        List<String> names = new ArrayList<>();
        for (Matcher matcher = PROJECT.matcher(script); matcher.find(); ) {
            String path = matcher.group(1);
            String accessor = matcher.group(2);
            if (path != null) {
                names.add(key(path.substring(path.lastIndexOf(':') + 1)));
            } else if (accessor != null) {
                names.add(key(DottedNames.lastPart(accessor)));
            }
        }
        return names;
    }

    /** The same for a folder {@code my-lib}, the project {@code :my-lib} and its accessor {@code myLib}. */
    static String key(String name) {
        return name.replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
    }
}
