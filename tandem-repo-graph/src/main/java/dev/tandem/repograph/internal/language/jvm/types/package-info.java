/** The JVM's types and members, with subtyping, inference and the choice of overloads. */
package dev.tandem.repograph.internal.language.jvm.types;
