package dev.tandem.repograph.internal.language.csharp;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The repository's {@code .csproj} files: which one a file belongs to, and its global usings. Safe for many threads. */
final class DotNetProjects {
    private static final Pattern USING = Pattern.compile("<Using\\s+Include=\"([\\w.]+)\"(?![^<>]*\\bAlias\\b)");

    /** Reading every file of a project for its global usings would make the first answer slow. */
    private static final Pattern HOLDS_USINGS =
            Pattern.compile("(?i)using|global|import|/(program|assemblyinfo)\\.cs$");

    private final Project project;
    private final Sources sources;
    private final Map<String, Integer> byFolder = new HashMap<>();
    private final Map<String, List<String>> globalUsings = new ConcurrentHashMap<>();

    DotNetProjects(Project project) {
        this.project = project;
        sources = project.sources();
        for (int file = 0; file < sources.size(); file++) {
            if (sources.path(file).endsWith(".csproj")) {
                byFolder.putIfAbsent(project.folder(file), file);
            }
        }
    }

    /** The folder of the file's project; the root if it has none. */
    String folderOf(int file) {
        return RepoPaths.upwards(project.folder(file)).stream()
                .filter(byFolder::containsKey)
                .findFirst()
                .orElse("");
    }

    List<String> globalUsings(int file) {
        return globalUsings.computeIfAbsent(folderOf(file), this::readUsings);
    }

    private List<String> readUsings(String folder) {
        List<String> namespaces = new ArrayList<>();
        for (int settings : List.of(
                byFolder.getOrDefault(folder, Sources.NO_FILE),
                sources.nearest(folder, List.of("Directory.Build.props")))) {
            if (settings != Sources.NO_FILE) {
                USING.matcher(sources.text(settings).orElse(""))
                        .results()
                        .forEach(each -> namespaces.add(each.group(1)));
            }
        }
        for (int file : sources.filesUnder(folder)) {
            String name = "/" + RepoPaths.name(sources.path(file));
            if (project.contains(file)
                    && HOLDS_USINGS.matcher(name).find()
                    && folderOf(file).equals(folder)) {
                project.uses(file)
                        .fileScope()
                        .entries(CSharpDeclarations.GLOBAL_USING)
                        .forEach(each -> namespaces.add(each.term().name()));
            }
        }
        return namespaces;
    }
}
