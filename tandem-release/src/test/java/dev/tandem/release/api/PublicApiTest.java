package dev.tandem.release.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.release.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds each library to its checked-in {@code api.txt}, and to the rules that let an API grow. */
class PublicApiTest {
    private static final String RENEW = "mvn test -pl tandem-release -am -Dtest=PublicApiTest -Drenew";

    /** The optional adapters take their library's own types, and the testkit's contracts are JUnit tests. */
    private static final List<String> FOREIGN_ON_PURPOSE = List.of(
            "java.", "javax.", "dev.langchain4j.", "io.modelcontextprotocol.", "io.opentelemetry.", "org.junit.");

    @ParameterizedTest
    @EnumSource
    void isAsListed(Library library) throws Exception {
        Path file = Checkout.ROOT.resolve(library.artifact()).resolve("api.txt");
        String actual = new Listing(library).text();
        if (System.getProperty("renew") != null) {
            Files.writeString(file, actual);
        }
        List<String> listed = entries(Files.readString(file));
        List<String> found = entries(actual);
        List<String> changes = new ArrayList<>();
        listed.stream().filter(entry -> !found.contains(entry)).forEach(entry -> changes.add("- " + entry));
        found.stream().filter(entry -> !listed.contains(entry)).forEach(entry -> changes.add("+ " + entry));

        assertThat(changes)
                .withFailMessage(
                        "The public API differs from %s/api.txt:%n%s%nIf you mean that, renew the listing:%n  %s",
                        library.artifact(), String.join("\n", changes), RENEW)
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void namesOnlyTypesThatAHostCanSee(Library library) throws Exception {
        Set<Class<?>> exported = new HashSet<>(Library.CORE.types());
        exported.addAll(library.types());

        assertThat(new Listing(library).mentioned())
                .filteredOn(type -> !exported.contains(type))
                .filteredOn(type -> FOREIGN_ON_PURPOSE.stream().noneMatch(type.getPackageName()::startsWith))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void hasNoRecordSinceOneCannotGainAComponent(Library library) throws Exception {
        assertThat(library.types()).isNotEmpty().noneMatch(Class::isRecord);
    }

    /** Each line of a listing with its package and type before it, so that it stands alone. */
    private static List<String> entries(String listing) {
        List<String> entries = new ArrayList<>();
        String inPackage = "";
        String inType = "";
        for (String line : listing.lines().filter(each -> !each.isBlank()).toList()) {
            if (line.startsWith("package ")) {
                inPackage = line.substring("package ".length()) + ": ";
            } else if (line.startsWith(" ")) {
                entries.add(inType + " { " + line.strip() + " }");
            } else {
                inType = inPackage + line;
                entries.add(inType);
            }
        }
        return entries;
    }
}
