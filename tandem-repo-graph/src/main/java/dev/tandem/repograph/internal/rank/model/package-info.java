/** Linear models over tables of signals, and their stored weights. */
package dev.tandem.repograph.internal.rank.model;
