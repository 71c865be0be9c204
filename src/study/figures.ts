// Figures in studies: entries of cohorts, members and foes, which are varied as params are.
import { looseText, type Text } from '../format/source.js';
import { concerns, type SettableFigure } from '../language/check/figures.js';
import type { MetricKey } from '../language/keys.js';
import { readersOf } from '../language/readers.js';
import type { CompiledScenario, DescribedParam } from '../model/compiled-scenario.js';
import { describeFigure } from '../model/params.js';
import { remembered } from '../model/remembered.js';

/** A bestiary has more than anyone would read through. */
export const MOST_FIGURES_LISTED = 200;

export function figureNamed({ checked }: CompiledScenario, name: string): SettableFigure | undefined {
  return checked.figures.find(looseText('--vary', name));
}

export function figureAsParam({ checked }: CompiledScenario, name: Text): DescribedParam | undefined {
  const figure = checked.figures.find(name);
  return figure && describeFigure(figure);
}

export function concernsAny(
  { checked }: CompiledScenario,
  figure: SettableFigure,
  measured: MetricKey[],
): boolean {
  return checked.cohorts.some(
    (plan) => measured.some(({ cohort }) => cohort === plan.name) && concerns(figure, plan),
  );
}

/** The single values that are written for someone in these cohorts' runs, and that some code reads. */
export function writtenFigures(
  { checked }: CompiledScenario,
  cohorts: string[],
): { figures: SettableFigure[]; areTooMany: boolean } {
  const names = new Set(cohorts);
  const plans = checked.cohorts.filter(({ name }) => names.has(name));
  const readers = remembered((plan: (typeof plans)[number]) => readersOf(plan, { metrics: true }));
  const read = checked.figures.written().filter((figure) => {
    const { subject, type, per } = figure;
    if (typeof subject === 'string' || per.length > 0 || type === 'character') return false;
    const plan = plans.find((each) => concerns(figure, each));
    const own =
      plan && [...plan.program.states, ...plan.program.params].find(({ name }) => name === subject.name);
    return own !== undefined && readers(plan!).of(own).length > 0;
  });
  if (read.length <= MOST_FIGURES_LISTED) return { figures: read, areTooMany: false };
  const ofParty = read.filter(({ owners }) => owners[0].is !== 'foe');
  return { figures: ofParty.length <= MOST_FIGURES_LISTED ? ofParty : [], areTooMany: true };
}
