package dev.tandem.repograph.internal.edit;

/** One file's text before and after a change, with LF line ends. That of a new file was empty. */
public record Edit(String path, String before, String after) {}
