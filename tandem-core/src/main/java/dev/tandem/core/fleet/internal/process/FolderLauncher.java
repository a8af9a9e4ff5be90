package dev.tandem.core.fleet.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.fleet.internal.store.RandomNames;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs real processes, each with a folder for its files. */
public final class FolderLauncher implements Launcher {
    private final Path root;
    private final ProcessTable table;
    private final boolean outliveHost;

    public FolderLauncher(Path root, ProcessTable table, boolean outliveHost) {
        this.root = root;
        this.table = table;
        this.outliveHost = outliveHost && WrappedChild.SHELL.isAbsolute() && Files.isExecutable(WrappedChild.SHELL);
    }

    @Override
    public Child prepare(Command command) throws IOException {
        Path folder = Folders.createPrivate(root.resolve(RandomNames.next(12)));
        try {
            Folders.createPrivateFile(folder.resolve(FileChild.STDOUT));
            Folders.createPrivateFile(folder.resolve(FileChild.STDERR));
            if (command.wholeInput().isPresent()) {
                Files.write(
                        Folders.createPrivateFile(folder.resolve(FileChild.STDIN)),
                        command.wholeInput().get().getBytes(UTF_8));
            }
            Optional<Child> wrapped =
                    outliveHost ? WrappedChild.prepare(folder, builder(command), table) : Optional.empty();
            return wrapped.isPresent() ? wrapped.get() : PipedChild.start(folder, builder(command), table);
        } catch (IOException e) {
            Folders.deleteTree(folder);
            throw e;
        }
    }

    private static ProcessBuilder builder(Command command) throws IOException {
        // Windows spells it Path.
        String searchPath = command.environment().entrySet().stream()
                .filter(variable -> variable.getKey().equalsIgnoreCase("PATH"))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("");
        List<String> line = Programs.on(searchPath)
                .commandLine(
                        Path.of(command.line().get(0)),
                        command.line().subList(1, command.line().size()));
        ProcessBuilder builder =
                new ProcessBuilder(line).directory(command.directory().toFile());
        builder.environment().clear();
        builder.environment().putAll(command.environment());
        // Some programs believe an inherited PWD over their real working directory.
        builder.environment().put("PWD", command.directory().toString());
        return builder;
    }

    @Override
    public Child reattach(String name, long offset, int inputs) throws IOException {
        Path folder = Folders.createPrivate(root.resolve(name));
        Child child = WrappedChild.reattach(folder, offset, table);
        if (Files.exists(folder.resolve(PipedChild.MARK))) {
            child.end();
        }
        for (int number = 1; number <= inputs; number++) {
            child.deliver(number);
        }
        return child;
    }

    @Override
    public void sweep(Optional<String> keep) throws IOException {
        for (Path folder : Folders.list(root)) {
            if (keep.filter(folder::endsWith).isEmpty()) {
                ProcessTree.load(table, folder.resolve(FileChild.TREE)).end();
                Folders.deleteTree(folder);
            }
        }
    }
}
