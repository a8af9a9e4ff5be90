/** What every resolver shares: links, the rule for ambiguity, memos and the policy for guesses. */
package dev.tandem.repograph.internal.language.resolve;
