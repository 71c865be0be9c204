// What a study keeps of a run: a few numbers for each figure, so that it can hold thousands of runs.
import { ANY_ENDED } from '../language/check/metrics.js';
import type { Reference } from '../language/expectations.js';
import { isMetric, localName, type MemberKey } from '../language/keys.js';
import { builtInIndex } from '../model/plans.js';
import type { Interval } from '../stats/result.js';
import { metricsOf, type CohortRun, type RunOutcome } from '../stats/run-outcome.js';
import { estimateOf, figureOf, termName } from '../stats/statistics.js';
import type { RunFigure } from './results.js';

/** With fewer characters than this counting, an interval is itself rough. */
const FEW = 30;
/** The chance, on each side, that the truth lies beyond the bounds by which a value is ruled out. */
const RULING_TAIL = 1e-6;

export interface Observation {
  outcome: RunFigure;
  /** A much stricter interval than the 95% one, for ruling values out. Null unless it was asked for. */
  bounds: Interval | null;
  /** The standard deviation of one character. */
  deviation: number;
  warnings: string[];
}

/** A figure of a member or a cohort that this run lacks. */
export const ABSENT: Observation = {
  outcome: { estimate: null, interval: null, ended: 0, isAbsent: true },
  bounds: null,
  deviation: 0,
  warnings: [],
};

function endings(run: CohortRun, { member }: Reference): Pick<RunFigure, 'ended' | 'endedIn' | 'isParty'> {
  const { model, outcome } = run;
  const { party } = model;
  const shareOf = (fate: string, whose?: MemberKey): number =>
    outcome.metrics[builtInIndex(model, 'fate', whose, fate)].final.mean;
  const members = member ? [member] : (party?.members ?? []);
  const fates = (party ?? model).fates
    .map((name, fate) => {
      const ofMembers = members.reduce((sum, each) => sum + shareOf(name, each), 0);
      return { name, share: party ? ofMembers : outcome.fates[fate].at(-1)! / outcome.weight };
    })
    .filter(({ share }) => share > 0);
  if (fates.length === 0) return { ended: 0 };
  const isParty = !!party && member === undefined;
  const ended = Math.min(1, isParty ? shareOf(ANY_ENDED) : fates.reduce((sum, { share }) => sum + share, 0));
  const endedIn = fates.sort((a, b) => b.share - a.share).map(({ name }) => name);
  return { ended, endedIn, ...(isParty && { isParty }) };
}

export function observe(
  run: RunOutcome & { shortfall?: string },
  reference: Reference,
  withBounds = false,
): Observation {
  const cohort = run.cohorts.get(reference.cohort)!;
  const measured = metricsOf(cohort).find(isMetric(reference));
  if (!measured) return ABSENT;
  const { method, characters, shortfall } = run;
  const { estimate, interval, isShare } = figureOf(measured, reference.statistic, method);
  const { weight, width } = measured.final;
  const isSampled = method === 'sample';
  const isPartial = measured.plan?.counted !== undefined && reference.statistic !== 'reached';
  const reached = isPartial ? figureOf(measured, 'reached', method).estimate! : undefined;
  const warnings = [
    shortfall,
    isSampled &&
      !isShare &&
      weight > 0 &&
      weight < FEW &&
      `Where fewer than ${FEW} characters count toward \`${localName(measured)}\`, its figures are rough.`,
    isSampled &&
      width > 1 &&
      typeof reference.statistic === 'object' &&
      `\`${termName(reference)}\` is rounded down, as the metric takes so many values.`,
  ];
  return {
    outcome: {
      estimate,
      interval,
      ...(isSampled && { characters }),
      ...(isPartial && { reached }),
      ...endings(cohort, reference),
    },
    bounds: withBounds ? figureOf(measured, reference.statistic, method, RULING_TAIL).interval : null,
    deviation:
      estimate === null
        ? 0
        : isShare
          ? Math.sqrt(estimate * (1 - estimate))
          : estimateOf(measured.final, 'sd', method),
    warnings: warnings.filter((warning) => typeof warning === 'string'),
  };
}

/** A mean over a minority says little of what happens, and is easily met by making them rarer. So it is never an answer. */
export function isOfFew({ estimate, reached = 1 }: RunFigure): boolean {
  return estimate === null || reached < 0.5 - 1e-12;
}
