package dev.tandem.repograph.internal.language.systems;

/** It could be anything, so a guess at its methods is allowed. */
public enum Unknown implements StaticValue {
    VALUE
}
