package dev.tandem.repograph.internal.rank.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FormsTest {
    @Test
    void leadsFromEachFormOfAWordToTheOthers() {
        for (List<String> forms : List.of(
                List.of("serialize", "serializers", "serialization", "serializing"),
                List.of("key", "keys"),
                List.of("class", "classes"),
                List.of("query", "queries"),
                List.of("validate", "validates", "validated"))) {
            forms.forEach(form -> assertThat(WordForms.of(WordForms.root(form))).containsAll(forms));
        }
    }

    @Test
    void keepsShortWordsApart() {
        assertThat(WordForms.of(WordForms.root("string"))).doesNotContain("str");
        assertThat(WordForms.of(WordForms.root("set"))).doesNotContain("settings", "setter");
    }
}
