// What a scenario has that does nothing. If a figure was meant to rest on it, it is refused. If it is only spare, there
// is one warning for all of its kind.
import type { Problems } from '../../format/problems.js';
import type { Text } from '../../format/source.js';
import { phasesIn, type CohortPlan } from '../cohort.js';
import { readTarget } from '../parse/read.js';
import type { Param, Program, State } from '../program.js';
import { readersOf, type Readers } from '../readers.js';
import type { TypedNode } from '../walk.js';
import type { Checker } from './scope.js';

/** "`a`", or "`a` and 2 more". */
export function firstAndMore([{ text }, ...others]: Pick<Text, 'text'>[]): string {
  return `\`${text}\`${others.length > 0 ? ` and ${others.length} more` : ''}`;
}

/** Cohorts may have phases of different lengths, and it is enough that one of them reaches the tick. */
function refuseLateExposures(cohorts: CohortPlan[], problems: Problems): void {
  const [first, ...others] = [...new Set(cohorts.map(({ program }) => program))].map(({ regime }) =>
    phasesIn(regime).flatMap(({ exposures }) => exposures.flatMap(({ tooLate }) => tooLate)),
  );
  for (const { span, tick, longest } of first ?? []) {
    if (!others.every((late) => late.some((other) => other.span === span))) continue;
    problems.error(
      `This never fires: it waits for tick ${tick} of a phase that lasts ${longest}.`,
      span,
      "Ticks count from the phase's start. Lengthen the phase, or lower this.",
    );
  }
}

/** The count of one of the scenario's own rules that nothing calls can only be 0. */
function refuseIdleCounts({ metrics }: Program, nodes: TypedNode[], problems: Problems): void {
  const called = new Set(nodes.filter((node) => node.is === 'call').map(({ rule }) => rule));
  for (const { subject, entry } of metrics) {
    if (!('rule' in subject) || subject.rule.book !== undefined || called.has(subject.rule)) continue;
    const message = `Nothing calls \`${subject.rule.name}\`, so there is nothing to count.`;
    problems.error(message, entry.code.span, 'Name it in an `exposure`, a hook or another rule.');
  }
}

/** Values under `set` and `each`, and a cohort's values of the scenario's own params, that no code of the run reads. */
export function refuseUnreadValues(
  { names }: Checker,
  { scenario }: Program,
  cohorts: CohortPlan[],
  problems: Problems,
): void {
  const own = scenario.books[scenario.books.length - 1];
  const found = new Map<CohortPlan, Readers>();
  const isRead = ({ name }: Param | State): boolean =>
    cohorts.some((plan) => {
      const { params, states, shapingParams } = plan.program;
      // A cohort with params of its own has its own copy of every declaration.
      const declared = [...states, ...params].filter((each) => each.name === name);
      if (!found.has(plan)) found.set(plan, readersOf(plan, { metrics: true, startsOf: states }));
      return declared.some(
        (each) => shapingParams.has(each as Param) || found.get(plan)!.of(each).length > 0,
      );
    });
  const refuseIfUnread = (
    target: Text,
    isMeant: (declared: Param | State) => boolean,
    effect: string,
  ): void => {
    const { name } = readTarget(target);
    const declaration =
      names.find(own, name, ({ is }) => is === 'state') ?? names.find(own, name, ({ is }) => is === 'param');
    const declared =
      declaration?.is === 'state' || declaration?.is === 'param' ? declaration.get() : undefined;
    if (!declared || !isMeant(declared) || isRead(declared)) return;
    const hint = declared.book
      ? `Call the rule of \`${declared.book}\` that reads it, or take this out.`
      : 'Use it in a rule, or take this out.';
    problems.error(`Nothing in this run reads \`${declared.name}\`, so ${effect}.`, target.span, hint);
  };
  const isParam = (declared: Param | State): boolean => 'defaults' in declared;
  for (const { target } of own.set) refuseIfUnread(target, isParam, 'this value has no effect');
  for (const { each, entries } of scenario.population) {
    for (const { target } of each) refuseIfUnread(target, () => true, 'these cohorts are all alike');
    for (const { target } of entries.filter(({ target }) => target.span.source === own.source))
      refuseIfUnread(target, (declared) => isParam(declared) && !declared.book, 'this value has no effect');
  }
}

export function refuseIdle(
  checker: Checker,
  program: Program,
  cohorts: CohortPlan[],
  nodes: TypedNode[],
): void {
  refuseLateExposures(cohorts, checker.problems);
  refuseIdleCounts(program, nodes, checker.problems);
}

/** Only what the scenario's own file declares: a spreadsheet or a book is expected to have more than one run needs. */
export function warnOfSpare({ names, problems }: Checker, { scenario }: Program): void {
  const own = scenario.books[scenario.books.length - 1];
  const rules = names.declaredIn(own).filter(({ is, used }) => is === 'rule' && !used);
  if (rules.length > 0)
    problems.warn(
      `Nothing calls ${firstAndMore(rules.map(({ short }) => ({ text: short })))}.`,
      rules[0].span,
      'A rule runs once an `exposure`, a hook or another rule names it.',
    );
}
