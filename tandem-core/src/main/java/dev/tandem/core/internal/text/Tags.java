package dev.tandem.core.internal.text;

import java.util.regex.Pattern;

/** Sets text apart in a prompt. */
public final class Tags {
    private Tags() {}

    /** The text between two tags, of which nothing in the text can pass for the second. */
    public static String around(String name, String text) {
        Pattern closing = Pattern.compile("</(?=\\s*+" + Pattern.quote(name) + ")", Pattern.CASE_INSENSITIVE);
        return "<" + name + ">\n" + closing.matcher(text).replaceAll("<\\\\/") + "\n</" + name + ">";
    }
}
