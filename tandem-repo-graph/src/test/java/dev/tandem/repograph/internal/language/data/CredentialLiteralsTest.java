package dev.tandem.repograph.internal.language.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each line of {@code credentials.cases} is a file in the language that the last {@code ==} line names. Exactly what
 * stands between « and » must be hidden, and ⏎ is a line end.
 */
class CredentialLiteralsTest {
    static List<Arguments> cases() throws IOException {
        List<Arguments> cases = new ArrayList<>();
        try (InputStream in = CredentialLiteralsTest.class.getResourceAsStream("credentials.cases")) {
            String language = "";
            for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
                if (line.startsWith("== ")) {
                    language = line.substring(3);
                } else {
                    cases.add(arguments(language, line.replace('⏎', '\n')));
                }
            }
        }
        return cases;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void hidesTheCredentialAndKeepsTheCode(String language, String marked) {
        StringBuilder text = new StringBuilder(marked.replaceAll("[«»]", ""));
        var secrets = DataFormats.secrets(language, text.toString().getBytes(UTF_8));
        for (int i = secrets.size() - 1; i >= 0; i--) {
            text.insert(secrets.get(i).end(), '»').insert(secrets.get(i).start(), '«');
        }

        assertThat(text).hasToString(marked);
    }
}
