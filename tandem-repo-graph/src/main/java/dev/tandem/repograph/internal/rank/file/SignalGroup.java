package dev.tandem.repograph.internal.rank.file;

/** A group of related signals, which are explained to the reader together. */
public enum SignalGroup {
    TEXT("has the task's words"),
    NAME("its path has the task's words"),
    PATH("the task names it"),
    SYMBOL("defines what the task names"),
    FRAME("is in the stack trace"),
    MESSAGE("has a string that the task quotes"),
    COMMITS("changed in commits that read like the task"),
    CITATION("changed for an issue or commit that the task cites"),
    GRAPH("is linked to other matches"),
    PASSAGE("one passage matches closely"),
    FOLDER("its folder matches the task"),
    CHURN("how lately it and its folder have changed"),
    SHAPE("its amount of logic and of comment"),
    ROLE("is not source code"),
    OUTMATCHED("few files match, and others match better");

    private final String description;

    SignalGroup(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    /** Whether it says something about this task, rather than about the file for any task. */
    public boolean isAboutTask() {
        return compareTo(CHURN) < 0;
    }

    /** Whether it tells a reader why this file was picked. Nearly every match has a best passage and a folder. */
    boolean isReason() {
        return compareTo(PASSAGE) < 0;
    }
}
