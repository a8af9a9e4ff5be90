package dev.tandem.repograph.internal.language.script;

import static dev.tandem.repograph.internal.language.Numbered.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.Fixture;
import dev.tandem.repograph.internal.language.Linker;
import dev.tandem.repograph.internal.language.MemorySources;
import dev.tandem.repograph.internal.language.resolve.Link;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input that is broken or very large, in each of the script languages. */
class HardInputTest {
    private static final int LONG = 1_000;

    @Test
    void aHalfTypedLineLosesOnlyItself() {
        Fixture fixture = Fixture.of("""
                //- a.py
                class Lamp:
                    def broken(self):
                        self.set(["a", level(
                    def on(self):
                        pass
                def after():
                    pass
                //- a.ts
                class Lamp {
                  broken() {
                    if (this.all.some((each) => each.
                  }
                  on() {
                  }
                }
                function after() {}
                //- a.rb
                class Lamp
                  def broken
                    set('a', levels['lo
                  end
                  def on
                  end
                end
                def after; end
                //- a.php
                <?php
                class Lamp {
                    function broken() {
                        $this->set([new Level(
                    }
                    function on() {
                    }
                }
                function after() {}
                """);
        assertThat(fixture.definitions("a.py")).contains("METHOD Lamp.on 4-5", "FUNCTION after 6-7");
        assertThat(fixture.definitions("a.ts")).contains("METHOD Lamp.on 5-6", "FUNCTION after 8-8");
        assertThat(fixture.definitions("a.rb")).contains("METHOD Lamp.on 5-6", "FUNCTION after 8-8");
        assertThat(fixture.definitions("a.php")).contains("METHOD Lamp.on 6-7", "FUNCTION after 9-9");
    }

    @Test
    void tenThousandEquallyGoodMethodsGiveNoLink() {
        String text = numbered(100, "class C; def run = x.run; end\n");
        Map<String, String> files = new HashMap<>();
        IntStream.range(0, 100).forEach(i -> files.put(i + ".rb", text));
        Fixture fixture = Fixture.of(files);
        for (String path : files.keySet()) {
            assertThat(fixture.calls(path)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.py|class T:~  def run(self): pass~def f(x): x.run(); other()",
                "a.ts|class T { run() {} }~function f(x) { x.run(); other() }",
                "a.php|<?php class T { function run() {} }~function f($x) { $x->run(); other(); }"
            })
    void tenThousandFilesThatDefineANameAreEachLookedAtAFewTimes(String name, String lines) {
        int count = 10_000;
        Map<String, String> files = new HashMap<>();
        IntStream.range(0, count).forEach(i -> files.put("p" + i + "/" + name, lines.replace('~', '\n')));
        AtomicLong work = new AtomicLong();
        Linker linker = MemorySources.LANGUAGES.linker(
                MemorySources.counting(new MemorySources(MemorySources.LANGUAGES, files), work));

        for (int file = 0; file < count; file++) {
            assertThat(linker.uses(file)).extracting(Link::targetFile).containsExactly(file);
        }
        assertThat(work.get()).isLessThan(100L * count);
    }

    @Test
    void longChainsOfAliasesAndSupertypesEnd() {
        Fixture fixture = Fixture.of(Map.of(
                "a.py", "def f(): C0().run()\n" + numbered(LONG, "class C#(C@): pass\n"),
                "a.js", "function f() { v0.run() }\n" + numbered(LONG, "const v# = v@\n")));
        assertThat(fixture.calls("a.py")).containsExactly("f -> a.py:2 C0");
        assertThat(fixture.calls("a.js")).isEmpty();
    }
}
