package dev.tandem.repograph.internal.language.data;

import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the literals that are plainly credentials in any text, source code included. It needs no grammar, so it also
 * works on languages that the graph does not know and on files that a parser refuses.
 *
 * <p>In a config file a doubt goes to hiding. Here it goes to keeping, since a reader needs the code.
 */
final class CredentialLiterals {
    private static final Keywords KEYWORDS = new Keywords(
            Stream.of(CredentialName.STEMS, CommandPasswords.PROGRAMS, KnownTokens.PREFIXES, UrlPasswords.MARKS)
                    .flatMap(Set::stream)
                    .sorted()
                    .toList());

    private CredentialLiterals() {}

    /** @param isCode whether the text is in a programming language, where an unquoted word is a variable */
    static void find(Text text, boolean isCode, Ranges secrets) {
        NamedCredentials named = new NamedCredentials(text, isCode, secrets);
        CommandPasswords commands = new CommandPasswords(text, secrets);
        KEYWORDS.forEach(text, (keyword, position) -> {
            if (CredentialName.STEMS.contains(keyword)) {
                named.findAt(position);
            } else if (CommandPasswords.PROGRAMS.contains(keyword)) {
                commands.findAt(keyword, position);
            } else if (UrlPasswords.MARKS.contains(keyword)) {
                UrlPasswords.findAt(text, position, secrets);
            } else {
                KnownTokens.findAt(text, position, secrets);
            }
        });
    }
}
