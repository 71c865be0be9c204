// The variants of `compare --without`, in each of which one rule does nothing.
import { longName, ruleName, type Scenario } from '../format/document.js';
import { didYouMean, refuse } from '../format/problems.js';
import { looseText } from '../format/source.js';
import { isKind } from '../language/types.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import type { Difference, VariantChanges } from './results.js';

/** The rules that offer this one. They must give false, or a character would keep choosing what does nothing. */
function gatesOf({ books }: Scenario, rule: string): string[] {
  return books.flatMap((book) =>
    book.rules.flatMap(({ key, offers }) =>
      offers && longName(book, offers.text) === rule ? longName(book, ruleName({ key })) : [],
    ),
  );
}

/** `text` is a rule, or a rule and a first argument that is a member of a kind: `cast_spell(fireball)`. */
export function readWithout(
  { findRule, scenario }: CompiledScenario,
  text: string,
): NonNullable<Scenario['without']> {
  const [, name = text, argument] = /^\s*([^(]+?)\s*\(\s*([^)]*?)\s*\)\s*$/.exec(text) ?? [];
  const { name: rule, returns, args } = findRule(looseText('--without', name));
  if (isKind(returns)) {
    const hint =
      'Leave out a rule that calls it, or compare with a copy of the file in which it is replaced.';
    refuse(`\`${name}\` gives one of \`${returns.name}\`, so it cannot give nothing.`, undefined, hint);
  }
  const gates = gatesOf(scenario, rule);
  if (!argument) return { rule, gates };
  const kind = args[0]?.local.type;
  if (!isKind(kind))
    refuse(
      `The first argument of \`${name}\` is not a member of a kind.`,
      undefined,
      `Write just \`${name}\`.`,
    );
  const member = kind.members.indexOf(argument.normalize());
  if (member < 0)
    refuse(`\`${kind.name}\` has no \`${argument}\`.`, undefined, didYouMean(argument, kind.members));
  return { rule, gates, member };
}

const isClear = ({ change: { interval } }: Difference): boolean =>
  !!interval && (interval[0] > 0 || interval[1] < 0);

/**
 * By how far each moves one metric, in the cohort where it moves it most. That is the first metric that any of them
 * surely moves.
 */
export function ranked(comparisons: VariantChanges[]): { comparisons: VariantChanges[]; rankedBy: string } {
  const all = comparisons[0].differences;
  const moved = all.find((_, index) => comparisons.some(({ differences }) => isClear(differences[index])));
  const { metric } = moved ?? all[0];
  const sizeOf = ({ differences }: VariantChanges): number =>
    Math.max(
      ...differences.map((each) => (each.metric === metric ? Math.abs(each.change.estimate ?? 0) : 0)),
    );
  return { comparisons: comparisons.toSorted((a, b) => sizeOf(b) - sizeOf(a)), rankedBy: metric };
}
