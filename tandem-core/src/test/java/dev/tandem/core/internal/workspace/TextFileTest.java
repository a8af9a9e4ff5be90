package dev.tandem.core.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFileTest {
    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-32LE,true", "windows-1252,false"})
    void readsLikeACleanFileAndWritesBackTheSameBytes(String charset, boolean bom) throws Exception {
        byte[] saved = ((bom ? "\uFEFF" : "") + "café\r\nold mac\rend\n").getBytes(Charset.forName(charset));

        TextFile file = TextFile.decode(saved).orElseThrow();

        assertThat(file.text()).isEqualTo("café\nold mac\nend\n");
        assertThat(TextFile.normalize(saved).orElseThrow())
                .isEqualTo(file.text().getBytes(UTF_8));
        assertThat(file.encoding().encode(file.rawText())).isEqualTo(saved);
    }

    @ParameterizedTest
    @CsvSource({
        "Shift_JIS,設定を読み込んで表示する",
        "EUC-JP,こんにちは",
        "GBK,在启动之前从文件中读取设置并检查它们是否正确",
        "windows-1251,Привет",
        "KOI8-R,Файл не найден",
        "windows-1252,Größe",
        "windows-1252,Über",
        "windows-1252,“hi” – it’s",
        "windows-1252,école à côté",
        "windows-1252,€5",
        "UTF-8,é"
    })
    void readsAShortFileInALegacyEncoding(String charset, String words) {
        String text = "x=\"" + words + "\"\ndef zorp(): pass\n";
        assertThat(TextFile.decode(text.getBytes(Charset.forName(charset))).map(TextFile::text))
                .hasValue(text);
    }

    @Test
    void believesADeclaredEncodingOnlyIfItFits() {
        String japanese = "# coding: shift_jis\ndef 表示(): pass\n";
        String mislabelled = "<?xml encoding=\"UTF-8\"?>\n<café/>\n";

        assertThat(TextFile.decode(japanese.getBytes(Charset.forName("Shift_JIS")))
                        .orElseThrow()
                        .text())
                .isEqualTo(japanese);
        assertThat(TextFile.decode(mislabelled.getBytes(Charset.forName("windows-1252")))
                        .orElseThrow()
                        .text())
                .isEqualTo(mislabelled);
    }

    @Test
    void tellsBinaryFromTextWithAStrayNul() {
        assertThat(TextFile.decode(new byte[] {(byte) 0x89, 'P', 'N', 'G', 0, 0, 0, 13, 1}))
                .isEmpty();
        assertThat(TextFile.decode(new byte[100])).isEmpty();
        assertThat(TextFile.decode("char nul = '\0';".getBytes(UTF_8))).isPresent();
    }

    @Test
    void wideTextIsNotPlainlyBinaryThoughMostOfItsBytesAreNul() {
        for (String charset : List.of("UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE")) {
            assertThat(TextFile.isPlainlyBinary("\uFEFFtext".getBytes(Charset.forName(charset))))
                    .isFalse();
            assertThat(TextFile.isPlainlyBinary("text".getBytes(Charset.forName(charset))))
                    .isTrue();
        }
    }

    @Property(seed = "1", tries = 3000)
    void theShortCutForCleanTextAgreesWithDecoding(@ForAll("nearlyUtf8") byte[] bytes) {
        assertThat(TextFile.normalize(bytes).map(HexFormat.of()::formatHex))
                .isEqualTo(TextFile.decode(bytes)
                        .map(file -> HexFormat.of().formatHex(file.text().getBytes(UTF_8))));
    }

    /** Sound characters, a BOM, and sequences that are cut, too long, surrogates or out of range. */
    @Provide
    Arbitrary<byte[]> nearlyUtf8() {
        return Arbitraries.of(
                        "61",
                        "0a",
                        "0d",
                        "00",
                        "c3a9",
                        "e4b8ad",
                        "f09f9880",
                        "efbbbf",
                        "c3",
                        "a9",
                        "c0af",
                        "e080af",
                        "eda080",
                        "f4908080",
                        "ff")
                .list()
                .ofMaxSize(4)
                .map(parts -> HexFormat.of().parseHex(String.join("", parts)));
    }
}
