package dev.tandem.repograph.internal.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.facts.Sources;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Many projects each hold a module of one name, and a file beside it, but outside its project, that imports it. */
class NamesakeModulesTest {
    private static final int PROJECTS = 2_000;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            use.py  | import app             | own/app/__init__.py | own/README        | text
            use.rb  | require 'app'          | own/lib/app.rb      | own/README        | text
            use.js  | import '@co/app'       | own/index.js        | own/package.json  | {"name": "@co/app"}
            use.php | <?php use App\\Thing;  | own/src/Thing.php   | own/composer.json | {"autoload": {"psr-4": {"App": "src"}}}
            """)
    void eachImportFindsTheNearestWithBoundedWork(
            String user, String text, String module, String buildFile, String settings) {
        Map<String, String> files = new HashMap<>();
        for (int i = 0; i < PROJECTS; i++) {
            files.put("p" + i + "/" + user, text);
            files.put("p" + i + "/" + module, "");
            files.put("p" + i + "/" + buildFile, settings);
        }
        Sources sources = new MemorySources(MemorySources.LANGUAGES, files);
        AtomicLong work = new AtomicLong();
        Linker linker = MemorySources.LANGUAGES.linker(MemorySources.counting(sources, work));

        for (int i = 0; i < PROJECTS; i++) {
            assertThat(linker.imports(sources.file("p" + i + "/" + user)))
                    .extracting(link -> sources.path(link.targetFile()))
                    .containsExactly("p" + i + "/" + module);
        }
        assertThat(work.get()).isLessThan(400L * PROJECTS);
    }
}
