package dev.tandem.repograph.internal.render;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Impact;
import dev.tandem.repograph.Results;
import dev.tandem.repograph.TestCommand;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The files that a change may affect, and the commands that run its tests. */
public final class ImpactLayout {
    private ImpactLayout() {}

    /** A test is listed with the tests alone, and any other file in the first list that has it. */
    public static void all(AnswerText text, Impact impact) {
        noteNoChange(text, impact);
        List<AffectedFile> tests = impact.testTargets().items();
        Set<String> listed = tests.stream().map(AffectedFile::path).collect(Collectors.toCollection(HashSet::new));
        listed.addAll(impact.changedFiles());
        section(text, "Uses what changed:", impact.directlyAffected(), listed, 1);
        section(text, "Imports it, or depends on it through others:", impact.importNeighbors(), listed, 3);
        section(text, "Config and docs:", impact.configOrDocs(), listed, 3);
        section(text, "Tests:", impact.testTargets(), new HashSet<>(), 2);
    }

    /** A section with a higher {@code cost} gets fewer lines of a tight budget. */
    private static void section(
            AnswerText text, String heading, Results<AffectedFile> files, Set<String> listed, int cost) {
        String title = files.omitted() == 0
                ? heading
                : heading.replace(":", " (%s more past the limit):".formatted(files.omitted()));
        int rank = 0;
        for (AffectedFile file : files.items()) {
            if (listed.add(file.path())) {
                text.add(title, file.path(), file.line(), reason(file), cost * rank++);
            }
        }
    }

    /** One list by itself. The commands are the last to be left out. */
    public static void files(AnswerText text, Impact impact, List<AffectedFile> files, List<TestCommand> commands) {
        noteNoChange(text, impact);
        for (int i = 0; i < files.size(); i++) {
            text.add("", files.get(i).path(), files.get(i).line(), reason(files.get(i)), i);
        }
        commands.forEach(command -> text.add("Run them with:", command.commandLine(), -1));
    }

    private static void noteNoChange(AnswerText text, Impact impact) {
        if (impact.changedFiles().isEmpty() && impact.gaps().isEmpty()) {
            text.add("", "No file has changed.", 0);
        }
    }

    /** The reason without the file's own path, and with only the names of other files. */
    private static String reason(AffectedFile file) {
        String reason = file.reason();
        reason = reason.startsWith(file.path() + " ")
                ? reason.substring(file.path().length() + 1)
                : reason;
        for (Edge edge : file.chain()) {
            for (String path : List.of(edge.source(), edge.targetFile().orElse(edge.source()))) {
                reason = reason.replace(path, RepoPaths.name(path));
            }
        }
        return reason;
    }
}
