package dev.tandem.repograph.internal.history;

import dev.tandem.repograph.internal.text.Terms;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The issues, pull requests and commits that a text cites, each as a term that no word gives. */
public final class Citations {
    private static final int SHORT_ID_CHARS = 7;

    private static final Pattern CITATION = Pattern.compile(
            "(?:#|/(?:pull|issues?|ticket)/|\\b(?:[A-Z]{2,20}+-|(?i:issue|ticket|bug|pr) ))(\\d{2,6}+)\\b"
                    + "|\\b(?=\\d{0,39}+[a-f])([0-9a-f]{7,40}+)\\b");

    private Citations() {}

    public static IntStream in(String text) {
        return CITATION.matcher(text)
                .results()
                .mapToInt(found ->
                        found.group(1) != null ? Terms.ofDefinition("#" + found.group(1)) : ofCommit(found.group(2)));
    }

    static int ofCommit(String id) {
        return Terms.ofDefinition("@" + id.substring(0, SHORT_ID_CHARS));
    }
}
