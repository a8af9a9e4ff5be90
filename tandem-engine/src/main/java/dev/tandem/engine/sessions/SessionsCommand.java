package dev.tandem.engine.sessions;

import dev.tandem.core.change.Changes;
import dev.tandem.core.change.UndoException;
import dev.tandem.core.run.RunRecord;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.NoSuchSessionException;
import dev.tandem.core.session.SessionPage;
import dev.tandem.core.session.SessionQuery;
import dev.tandem.core.session.SessionStoreException;
import dev.tandem.engine.support.ChangesView;
import dev.tandem.engine.support.StateDirectory;
import dev.tandem.engine.support.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code tandem-engine sessions}. Its actions are words rather than subcommands, so options may stand anywhere. */
@Command(
        name = "sessions",
        description = {
            "List and show the stored sessions.",
            "  list             the newest sessions (the default)",
            "  [show] ID        a session's runs and messages; with --json, its export",
            "  diff ID          what its last run that changed files did, as a patch",
            "  undo ID          put those files back, unless one has been edited since",
            "  unfinished       the runs that are going or were cut off",
            "  approvals        the open questions of all runs, live or cut off",
            "  approve APPROVAL allow that call",
            "  deny APPROVAL [NOTE]  refuse it, and tell the model why",
            "  rename ID TITLE  set its title",
            "  fork ID [COUNT]  copy it, or its first COUNT messages; prints the new id",
            "  recover ID       rebuild a damaged session from its sound records",
            "  delete ID        delete it, with the sessions of its subagents"
        })
public final class SessionsCommand implements Callable<Integer> {
    private static final int MESSAGES_PER_READ = 500;
    private static final List<String> ACTIONS = List.of("show", "diff", "undo", "rename", "fork", "recover", "delete");

    @Parameters(paramLabel = "ACTION", description = "An action and its arguments.")
    private List<String> words = List.of();

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Option(names = "--limit", paramLabel = "N", description = "How many sessions to list. Default: 50.")
    private int limit = 50;

    @Option(names = "--after", paramLabel = "CURSOR", description = "List the page that follows this cursor.")
    private @Nullable String cursor;

    @Mixin
    private StateDirectory state = new StateDirectory();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        Terminal terminal = new Terminal(spec);
        try {
            return act(SavedSessions.open(state.open(), warning -> terminal.complain("Warning: " + warning)), terminal);
        } catch (NoSuchSessionException e) {
            terminal.complain("Error: " + e.getMessage() + " in " + state.path());
        } catch (SessionStoreException | IllegalArgumentException | UndoException | UncheckedIOException e) {
            terminal.complain("Error: " + e.getMessage());
        }
        return 1;
    }

    private int act(SavedSessions saved, Terminal terminal) throws IOException {
        FileSessionStore store = saved.store();
        if (words.isEmpty() || words.equals(List.of("list"))) {
            return list(store, terminal);
        }
        if (words.equals(List.of("unfinished"))) {
            List<RunRecord> runs = RunRecord.unfinished(store);
            if (json) {
                terminal.json(Map.of(
                        "sessions", runs.stream().map(RunRecord::sessionId).toList()));
            } else {
                runs.forEach(run -> terminal.say(run.sessionId() + "  " + run));
            }
            return 0;
        }
        if (ApprovalActions.NAMES.contains(words.get(0))) {
            new ApprovalActions(store, spec, json).run(words);
            return 0;
        }
        if (words.size() == 1 && ACTIONS.contains(words.get(0))) {
            throw new ParameterException(spec.commandLine(), words.get(0) + " needs a session's id");
        }
        String id = words.get(Math.min(1, words.size() - 1));
        switch (words.size() == 1 ? "show 2" : words.get(0) + " " + words.size()) {
            case "show 2" -> show(store, id, terminal);
            case "diff 2" -> diff(saved.changes(id), terminal);
            case "undo 2" -> report(saved.undo(id), terminal);
            case "rename 3" -> store.rename(id, words.get(2));
            case "fork 2" ->
                terminal.say(saved.fork(id, store.get(id).messageCount()).id());
            case "fork 3" -> terminal.say(saved.fork(id, count(words.get(2))).id());
            case "recover 2" -> {
                store.recover(id).forEach(loss -> terminal.say("Lost: " + loss));
                terminal.say("Session '%s' has %s messages."
                        .formatted(id, saved.get(id).messageCount()));
            }
            case "delete 2" -> {
                if (saved.delete(id).isEmpty()) {
                    throw new NoSuchSessionException(id);
                }
            }
            default -> throw new ParameterException(spec.commandLine(), "No such action: " + String.join(" ", words));
        }
        return 0;
    }

    private void diff(Optional<Changes> changes, Terminal terminal) {
        ChangesView view = ChangesView.of(changes);
        if (json) {
            terminal.json(view);
        } else if (view.diff().isEmpty()) {
            terminal.complain("No run of this session has changed a file.");
        } else {
            terminal.patch(view.diff());
        }
    }

    private void report(List<String> restored, Terminal terminal) {
        if (json) {
            terminal.json(Map.of("restored", restored));
        } else if (restored.isEmpty()) {
            terminal.complain("There is nothing to undo.");
        } else {
            restored.forEach(path -> terminal.say("Put back " + path));
        }
    }

    private long count(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new ParameterException(spec.commandLine(), "COUNT must be a number, not '" + text + "'");
        }
        return Long.parseLong(text);
    }

    private int list(FileSessionStore store, Terminal terminal) {
        SessionQuery first = SessionQuery.first(limit);
        SessionPage page = store.list(cursor == null ? first : first.after(cursor));
        if (json) {
            terminal.json(SessionViews.json(page));
        } else {
            terminal.table(SessionViews.rows(page));
            page.next().ifPresent(next -> terminal.complain("There are more: add --after " + next));
            page.problems().forEach(terminal::complain);
        }
        return page.problems().isEmpty() ? 0 : 1;
    }

    private void show(FileSessionStore store, String id, Terminal terminal) throws IOException {
        if (json) {
            store.export(id, spec.commandLine().getOut());
            spec.commandLine().getOut().flush();
            return;
        }
        long count = store.get(id).messageCount();
        terminal.say(SessionViews.heading(store.get(id), store.access(id), store.children(id)));
        RunRecord.list(store, id).forEach(run -> terminal.say("run: " + run));
        for (long from = 0; from < count; from += MESSAGES_PER_READ) {
            store.read(id, from, MESSAGES_PER_READ).forEach(message -> terminal.say(SessionViews.text(message)));
        }
    }
}
