package dev.tandem.engine;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tandem.context.SlidingWindow;
import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.core.tool.Tool;
import dev.tandem.providers.Providers;
import dev.tandem.repograph.RepoGraph;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the map in docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tandem");

    @Test
    void modulesDependOnlyDownwards() {
        mayUseOnly("dev.tandem.core..");
        mayUseOnly("dev.tandem.context..", "dev.tandem.core..");
        mayUseOnly("dev.tandem.providers..", "dev.tandem.core..");
        mayUseOnly("dev.tandem.testkit..", "dev.tandem.core..");
        mayUseOnly("dev.tandem.repograph..", "dev.tandem.core.internal.workspace", "dev.tandem.core.tool");
    }

    @Test
    void theEngineUsesOnlyWhatTheLibrariesExport() throws Exception {
        List<String> exported = new ArrayList<>();
        for (Class<?> member : List.of(Tool.class, SlidingWindow.class, RepoGraph.class, Providers.class)) {
            Path library = Path.of(
                    member.getProtectionDomain().getCodeSource().getLocation().toURI());
            ModuleFinder.of(library).findAll().stream()
                    .flatMap(module -> module.descriptor().exports().stream())
                    .filter(export -> !export.isQualified())
                    .map(ModuleDescriptor.Exports::source)
                    .forEach(exported::add);
        }
        // Decoding a file as people save it is no part of the API, and is not worth a second copy.
        noClasses()
                .that()
                .resideInAPackage("dev.tandem.engine..")
                .should()
                .dependOnClassesThat(resideInAPackage("dev.tandem..")
                        .and(DescribedPredicate.not(resideInAPackage("dev.tandem.engine..")
                                .or(resideInAnyPackage(exported.toArray(String[]::new)))
                                .or(equivalentTo(TextFile.class)))))
                .check(CODE);
    }

    @Test
    void thePayloadBuilderKnowsNoFilesClockOrNetwork() {
        noClasses()
                .that()
                .resideInAPackage("dev.tandem.context..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.net..", "java.time..")
                .check(CODE);
    }

    @Test
    void dataFlowsOneWayThroughTheRepoGraph() {
        slices().matching("dev.tandem.repograph.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CODE);
    }

    private static void mayUseOnly(String module, String... others) {
        noClasses()
                .that()
                .resideInAPackage(module)
                .should()
                .dependOnClassesThat(resideInAPackage("dev.tandem..")
                        .and(DescribedPredicate.not(resideInAPackage(module).or(resideInAnyPackage(others)))))
                .check(CODE);
    }
}
