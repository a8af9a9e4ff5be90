package dev.tandem.engine.fleet;

import picocli.CommandLine.Command;

/** {@code tandem-engine fleet}. */
@Command(
        name = "fleet",
        description = "Runs Claude Code, Codex and OpenCode as agents that work on between commands.",
        subcommands = {
            SpawnCommand.class,
            SendCommand.class,
            AnswerCommand.class,
            ListCommand.class,
            LogsCommand.class,
            DiffCommand.class,
            StopCommand.class,
            StopCommand.Interrupt.class,
            StopCommand.Restart.class,
            StopCommand.Delete.class,
            SnapshotCommand.class,
            RestoreCommand.class,
            ClassesCommand.class
        })
public final class FleetCommand {}
