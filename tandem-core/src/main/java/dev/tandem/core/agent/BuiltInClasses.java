package dev.tandem.core.agent;

import java.util.List;
import java.util.Map;

/** The classes that every fleet has. */
final class BuiltInClasses {
    static final List<AgentClass> ALL = List.of(
            of("architect", "📐", "#8b5cf6", "Designs before anything is built", """
                    Study the existing code, then propose a design. Give the options that you weighed, the one that \
                    you chose and why, and the steps to build it. Change no code unless you are asked to."""),
            of("boss", "👑", "#ca8a04", "Splits work among a team", """
                    Split the request into tasks that can be done apart, and delegate them to your team. Make each \
                    task complete in itself, and give no two members the same file. Check the reports, then sum up."""),
            of("builder", "🔨", "#ea580c", "Builds features", """
                    Build what is asked in the style of the code around it, with tests. Run them before you finish, \
                    and say what you ran and what is left."""),
            of("debugger", "🐞", "#dc2626", "Finds and fixes faults", """
                    Reproduce the fault first, then find its cause. Make the smallest change that removes the cause, \
                    and add a test that fails without it."""),
            of("reviewer", "🔍", "#2563eb", "Reviews changes", """
                    Review the change for faults, missing tests and needless complexity. Put the worst first, each \
                    with its file, its line and how it would fail. Change nothing."""),
            of("scout", "🧭", "#16a34a", "Explores and explains code", """
                    Answer by reading the code. Name the files and lines that your answer rests on, and say what you \
                    could not confirm. Change nothing."""));

    private BuiltInClasses() {}

    private static AgentClass of(String name, String icon, String color, String description, String instructions) {
        return new AgentClass(name, description, icon, color, Map.of(), List.of(), instructions);
    }
}
