package dev.tandem.repograph.internal.language.data;

import java.util.regex.Pattern;

/** Tells a value that is filled in later, such as {@code ${TOKEN}} or {@code %s}, from one that is written out. */
final class Placeholders {
    /** Generated passwords seldom hold these, so one is enough. */
    private static final Pattern INTERPOLATION = Pattern.compile(
            "[$#]\\{[^}]{1,100}}|\\{\\{|\\{%|<[%?]=|\\{\\w{0,50}([.\\[(!:][^}]{0,50})?}|\\\\\\(\\w|^\\$[({]|^`");

    /** Generated passwords often hold these, so they count only if there is nothing else. */
    private static final Pattern VARIABLE = Pattern.compile(
            "\\$(env:)?[A-Za-z_]\\w{0,50}|\\$\\d\\b|%\\w{1,50}%|%~?\\d\\b|%(\\(\\w{1,50}\\))?[sdvqr]|!\\w{1,50}!|<[\\w -]{1,50}>|\\\\[nrt]");

    private Placeholders() {}

    /** Also true of a value with no letter or digit, such as {@code ***}. */
    static boolean isPlaceholder(String value) {
        return INTERPOLATION.matcher(value).find()
                || VARIABLE.matcher(value).replaceAll("").chars().noneMatch(Character::isLetterOrDigit);
    }
}
