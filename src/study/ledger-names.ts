// `--without` takes a rule, but people give it what they read in a ledger. This says which rule that is.
import { Problems, refuse } from '../format/problems.js';
import { looseText } from '../format/source.js';
import type { Rule } from '../language/program.js';
import { isKind } from '../language/types.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import { longName, ruleName } from '../format/document.js';

/** Refuses `bite, by wolf`, `turn › bite` and a bare `fireball`, with what to write in their place. */
export function refuseLedgerName({ findRule, scenario }: CompiledScenario, text: string): void {
  const [path, doer] = text.split(/,\s*by\s+/);
  const calls = path.split('›').map((call) => call.trim());
  const hint = (choices: string[]): string => `Write ${choices.map((each) => `\`${each}\``).join(' or ')}.`;
  if (doer) refuse(`A rule is left out for everyone, not only for ${doer}.`, undefined, hint(calls));
  if (calls.length > 1) refuse('Only one rule can be left out at a time.', undefined, hint(calls));

  const find = (name: string): Rule | undefined =>
    new Problems().attempt(() => findRule(looseText('--without', name)));
  if (text.includes('(') || find(text)) return;
  const member = text.split('.').at(-1)!.normalize();
  const takers = scenario.books.flatMap((book) =>
    book.rules.map(ruleName).filter((name) => {
      const rule = find(longName(book, name));
      const kind = rule?.args[0]?.local.type;
      return isKind(kind) && kind.members.includes(member) && rule!.returns === 'nothing';
    }),
  );
  if (takers.length > 0)
    refuse(
      `\`${member}\` is not a rule, but something that a rule is given.`,
      undefined,
      hint(takers.slice(0, 3).map((name) => `${name}(${member})`)),
    );
}
