package dev.tandem.repograph.internal.language.c;

/** Which of the two grammars a file is read with. */
enum Dialect {
    C,
    CPP
}
