package dev.tandem.repograph.rank.file;

/** A sort of evidence, under which related signals are explained together. */
public enum Clue {
    TEXT("has the task's words"),
    NAME("its path has the task's words"),
    PATH("the task names it"),
    SYMBOL("defines what the task names"),
    FRAME("is in the stack trace"),
    PASSAGE("one passage matches closely"),
    MESSAGES("changed in commits that read like the task"),
    TESTS("tests that match the task exercise it"),
    GRAPH("is linked to other matches"),
    CHURN("how often and how lately it changes"),
    SHAPE("its size and amount of logic"),
    ROLE("is not source code"),
    OUTMATCHED("few files match, and others match better");

    private final String description;

    Clue(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    /** Whether it says something about this task, rather than about the file for any task. */
    public boolean isAboutTask() {
        return compareTo(CHURN) < 0;
    }
}
