package dev.tandem.engine;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tandem.context.SlidingWindow;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.ProcessLock;
import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.core.tool.Tool;
import dev.tandem.providers.Providers;
import dev.tandem.repograph.RepoGraph;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the map in docs/architecture.md. */
class ArchitectureTest {
    static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tandem");

    @Test
    void modulesDependOnlyDownwards() {
        mayUseOnly("dev.tandem.core..");
        mayUseOnly("dev.tandem.context..", "dev.tandem.core..");
        mayUseOnly("dev.tandem.providers..", "dev.tandem.core..");
        mayUseOnly("dev.tandem.testkit..", "dev.tandem.core..");
        mayUseOnly(
                "dev.tandem.repograph..",
                "dev.tandem.core.internal.files",
                "dev.tandem.core.internal.text",
                "dev.tandem.core.internal.workspace",
                "dev.tandem.core.tool");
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
        // Writing, locking and decoding files are no part of the API, and are not worth a second copy.
        noClasses()
                .that()
                .resideInAPackage("dev.tandem.engine..")
                .should()
                .dependOnClassesThat(resideInAPackage("dev.tandem..")
                        .and(DescribedPredicate.not(resideInAPackage("dev.tandem.engine..")
                                .or(resideInAnyPackage(exported.toArray(String[]::new)))
                                .or(resideInAPackage("dev.tandem.core.internal.files"))
                                .or(equivalentTo(TextFile.class)))))
                .check(CODE);
    }

    @Test
    void oneClassRenamesFilesAndOneLocksThem() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(AtomicFiles.class)
                .should()
                .accessField(StandardCopyOption.class, "ATOMIC_MOVE")
                .check(CODE);
        noClasses()
                .that()
                .doNotBelongToAnyOf(ProcessLock.class)
                .should()
                .dependOnClassesThat()
                .areAssignableTo(FileLock.class)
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
    void coreHasFourLayers() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("workspaces and tools")
                .definedBy(core(
                        "shell",
                        "tool",
                        "internal.files",
                        "internal.frontmatter",
                        "internal.text",
                        "internal.workspace"))
                .layer("conversations")
                .definedBy(
                        core("agent", "change", "memory", "message", "model", "session", "window", "internal.storage"))
                .layer("runs")
                .definedBy(core("run"))
                .layer("fleet")
                .definedBy(core("fleet"))
                .whereLayer("conversations")
                .mayOnlyBeAccessedByLayers("runs", "fleet")
                .whereLayer("runs")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("fleet")
                .mayNotBeAccessedByAnyLayer()
                .ensureAllClassesAreContainedInArchitecture()
                .check(CODE.that(resideInAPackage("dev.tandem.core.*..")));
    }

    private static String[] core(String... packages) {
        return Stream.of(packages).map(name -> "dev.tandem.core." + name + "..").toArray(String[]::new);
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
