package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.rank.task.Zone;

/**
 * A definition that a task names.
 *
 * @param strength 1 if the name can mean nothing else
 */
public record NamedSymbol(int file, int definition, Zone zone, double strength) {}
