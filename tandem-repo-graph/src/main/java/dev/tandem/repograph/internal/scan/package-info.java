/** Says what a listed file is: its content key, its role, and whether it may have changed. */
package dev.tandem.repograph.internal.scan;
