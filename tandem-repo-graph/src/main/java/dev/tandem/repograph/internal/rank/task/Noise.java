package dev.tandem.repograph.internal.rank.task;

import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;

/** What bug reports hold that says nothing about where the bug is. */
final class Noise {
    private static final Pattern CHECKBOX = Pattern.compile("[-*] ?\\[[ xX]?].*");
    private static final Pattern HEADING = Pattern.compile(
            "(#{1,6} .{0,50}|\\*\\*[^*]{1,80}\\*\\*:?|Description:?|Wh(at|ich) .{0,90}\\?|Please (provide|describe|include) .{0,60})");
    private static final Pattern VERSION_LINE =
            Pattern.compile("[-*\\s]*+[\\w .*/()-]{1,30}?[\\s:=*`]++v?(\\d++\\.\\d++\\S{0,30}+|None)");
    private static final Pattern LINK = Pattern.compile("https?://[^\\s)>\\]]++");

    private static final Pattern DIGEST = Pattern.compile("\\b[0-9a-f]{32,}+\\b");

    private static final Set<String> STOP_WORDS = Set.copyOf(Arrays.asList("""
            a about actual actually after again all already also always am an and another any anything appreciated are
            as at be because been before behavior behaviour being believe below both bug but by can cannot cause caused
            causes could currently d did do does doesn doing don done e each eg either etc even example expect expected
            fine fix fixed fixes following follows for from further g get gets getting give gives go good got had happen
            happens has have having he hello here hi how however i idea ie if in instead into is isn issue it its just
            know later let like ll look looks m make makes many may maybe me might more most much must my need needs no
            not now of on once one only or other our out over please possible pr probably problem quite rather re really
            reproduce s said same see seem seems seen should shouldn since so some something steps still such sure t than
            thank thanks that the their them then there these they thing think this those though through to too tried try
            trying up us use used uses using ve very via want was way we well were what when where whether which while who
            why will with within without won work working works would wrong you your""".split("\\s+")));

    private Noise() {}

    /** Whether a stripped line of prose comes from a report's template, or only gives a version. */
    static boolean isBoilerplate(String line) {
        return CHECKBOX.matcher(line).matches()
                || HEADING.matcher(line).matches()
                || VERSION_LINE.matcher(line).matches();
    }

    static String withoutComments(String markdown) {
        StringBuilder kept = new StringBuilder();
        int at = 0;
        for (int open, close;
                (open = markdown.indexOf("<!--", at)) >= 0 && (close = markdown.indexOf("-->", open)) >= 0; ) {
            kept.append(markdown, at, open);
            at = close + "-->".length();
        }
        return kept.append(markdown, at, markdown.length()).toString();
    }

    /** Keeps only the last segment of each link, which often names a page, an anchor or a file. */
    static String withoutLinks(String line) {
        return LINK.matcher(line)
                .replaceAll(link -> link.group()
                        .substring(link.group().lastIndexOf('/') + 1)
                        .replaceAll("[^\\w.-]", " "));
    }

    /** A commit id or a checksum would fall apart into stray letters. */
    static String withoutDigests(String line) {
        return DIGEST.matcher(line).replaceAll("");
    }

    static boolean isStopWord(String lowerCase) {
        return STOP_WORDS.contains(lowerCase) || lowerCase.chars().allMatch(Character::isDigit);
    }
}
