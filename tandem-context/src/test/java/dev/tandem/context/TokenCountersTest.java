package dev.tandem.context;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TokenCountersTest {
    private static final String JAPANESE = "お誕生日おめでとう";

    @ParameterizedTest
    @CsvSource({
        "gpt-4o-mini, 8",
        "openai/GPT-5, 8",
        "o3, 8",
        "gpt-4.1, 8",
        "gpt-4-turbo, 9",
        "gpt-3.5-turbo, 9",
        "claude-sonnet-4-5, 12",
        "olmo, 12"
    })
    void choosesTheCounterByTheModelsName(String model, int tokens) {
        assertThat(TokenCounters.forModel(model).count(JAPANESE)).isEqualTo(tokens);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"plain words", "<|endoftext|>", JAPANESE, "for (int i=0;i<n;i++) {", "aGVsbG8gd29ybGQ=", "😀😀"})
    void theCautiousCountIsAboveBothEncodings(String text) {
        assertThat(TokenCounters.cautious().count(text))
                .isGreaterThan(TokenCounters.cl100k().count(text))
                .isGreaterThan(TokenCounters.o200k().count(text));
    }

    @Test
    void countsALongRunOfOneCharacter() {
        assertThat(TokenCounters.o200k().count("a".repeat(40_000))).isBetween(2000, 20_000);
        assertThat(TokenCounters.cautious().count(" ".repeat(40_000))).isBetween(100, 20_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg", "gif"})
    void weighsAnImageByItsSize(String format) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(400, 300, BufferedImage.TYPE_INT_RGB), format, out);

        assertThat(ImageTokens.estimate(out.toByteArray())).isEqualTo(260 + 300);
        assertThat(ImageTokens.estimate(Arrays.copyOf(out.toByteArray(), 7))).isEqualTo(ImageTokens.MOST);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "56503820 00000000 000000 9d012a 9001 2c01",
                "5650384c 00000000 2f 8fc14a00",
                "56503858 0a000000 00000000 8f0100 2b0100"
            })
    void readsEachKindOfWebpHeader(String chunk) {
        byte[] header = HexFormat.of().parseHex("524946460000000057454250" + chunk.replace(" ", ""));
        assertThat(ImageTokens.estimate(header)).isEqualTo(260 + 300);
    }
}
