/** The evaluator that JavaScript, TypeScript, Python, Ruby and PHP share, whose values can be unions. */
package dev.tandem.repograph.internal.language.script;
