import { readAmount } from '../../study/params.js';
import type { Trial, TuneResult, Tuning } from '../../study/results.js';
import { formatCount, formatEstimate, formatWithInterval } from '../figures.js';
import { chartsAlong } from './sweep.js';
import {
  csvOf,
  eachOf,
  endedText,
  listed,
  memberOf,
  nameOf,
  readingCell,
  type Cell,
  type Sheet,
  type View,
} from './view.js';

/** A miss of more than this part of the target is pointed out. */
const FAR = 0.25;

/** Whether the ties are for want of characters. A sampled median can be sure, and the same at several values. */
function isSampled({ best, ties, trials }: Tuning): boolean {
  const tied = trials.filter(({ value }) => value === best?.value || ties.includes(value));
  return tied.some(({ interval }) => !interval || interval[1] > interval[0]);
}

/** The neighbour on the other side of the target, when even the best value is far from it. */
function leapOf({ best, previous, next, isShare }: Tuning, target: number): Trial | undefined {
  const miss = best!.estimate! - target;
  if (Math.abs(miss) <= FAR * (isShare ? Math.min(target, 1 - target) : Math.abs(target))) return undefined;
  return [previous, next].find(
    (trial) => typeof trial?.estimate === 'number' && (trial.estimate - target) * miss < 0,
  );
}

function isFlat({ trials, best }: Tuning): boolean {
  return (
    trials.length > 1 &&
    trials.every(({ estimate }) => estimate !== null && Math.abs(estimate - best!.estimate!) < 1e-12)
  );
}

/** A long unbroken run of numbers is given by its ends. */
function valuesText(values: string[], { trials }: Tuning): string {
  const places = values.map((value) => trials.findIndex((trial) => trial.value === value));
  const runs: string[][] = [];
  values.forEach((value, at) => {
    if (places[at] !== places[at - 1] + 1 || !readAmount(value)) runs.push([]);
    runs[runs.length - 1].push(value);
  });
  return listed(runs.flatMap((run) => (run.length > 2 ? `${run[0]} to ${run[run.length - 1]}` : run)));
}

/** Whether the response was still closing on the target where the values ran out. */
function mayLieBeyond({ best, previous, next, ties }: Tuning): boolean {
  const inner = previous ?? next;
  return !!inner && !(previous && next) && !!readAmount(best!.value) && !ties.includes(inner.value);
}

function sentences({ param, target }: TuneResult, tuning: Tuning): string[] {
  const { best, reached, ties, elsewhere, isShare } = tuning;
  const [name, wanted] = [nameOf(tuning), formatEstimate({ estimate: target }, isShare)];
  if (!best) return [`No character counts toward ${name} at any value of ${param} tried.`];
  const gives = formatWithInterval(best, isShare);
  const leap = leapOf(tuning, target);
  const nearest = isFlat(tuning)
    ? `It is ${gives} throughout.`
    : `The nearest is ${gives}, at ${param} = ${best.value}.`;
  const tied = isSampled(tuning)
    ? `Sampling noise cannot tell ${best.value} from ${valuesText(ties, tuning)}. More --characters may, or --method exact.`
    : `${valuesText(ties, tuning)} ${ties.length > 1 ? 'come' : 'comes'} just as near.`;
  return [
    reached
      ? `${param} = ${best.value} comes nearest: ${name} is ${gives}, for a target of ${wanted}.`
      : `No value of ${param} tried brings ${name} to ${wanted}. ${nearest}`,
    leap &&
      `That is not close: the response jumps past the target, to ${formatEstimate(leap, isShare)} at ${leap.value}.`,
    !reached &&
      mayLieBeyond(tuning) &&
      `That is the end of the values tried, so one beyond it, if the param allows any, may do better.`,
    ties.length > 0 && (reached || !isFlat(tuning)) && tied,
    elsewhere.length > 0 && `The response turns, and also meets the target near ${listed(elsewhere)}.`,
    !isShare &&
      best.ended > 0 &&
      `There, ${endedText(best.ended)} of the characters end early, and keep their last readings.`,
  ].filter((sentence) => typeof sentence === 'string');
}

function neighbourSheet({ param }: TuneResult, tuning: Tuning): Sheet {
  const { best, previous, next, elsewhere, trials, isShare, reached } = tuning;
  const shown = trials.filter(
    (trial) =>
      [previous, best, next].some((near) => near?.value === trial.value) || elsewhere.includes(trial.value),
  );
  const mark = ({ value }: Trial): string => (value === best?.value ? (reached ? 'best' : 'nearest') : '');
  return {
    heading: 'The nearest value and its neighbours',
    columns: [param, '', nameOf(tuning)],
    rows: shown.map((trial) => [trial.value, mark(trial), readingCell(trial, isShare)]),
    keys: 2,
  };
}

/** The table for the book: a value for each cohort. */
function cohortSheet({ param, target, tunings }: TuneResult): Sheet {
  const [first] = tunings;
  const { metric, isShare } = first;
  const isFamily = tunings.every(({ each }) => each && each.family === first.each?.family);
  const neighbour = (trial?: Trial): Cell =>
    trial ? `${trial.value}: ${formatEstimate(trial, isShare)}` : '';
  const remark = (tuning: Tuning): string => {
    const { best, reached, ties, elsewhere } = tuning;
    if (!reached) return best ? 'out of reach' : 'nobody counts';
    return [
      leapOf(tuning, target) && 'jumps past the target',
      ties.length > 0 && `${isSampled(tuning) ? 'too close to' : 'same as'} ${valuesText(ties, tuning)}`,
      elsewhere.length > 0 && `also near ${listed(elsewhere)}`,
      !isShare && best!.ended > 0 && `${endedText(best!.ended)} end early`,
    ]
      .filter(Boolean)
      .join('; ');
  };
  const hasRemarks = tunings.some(remark);
  return {
    heading: `${param} for ${metric} = ${formatEstimate({ estimate: target }, isShare)}`,
    columns: [
      isFamily ? eachOf(first) : 'cohort',
      param,
      'gives',
      'value before',
      'value after',
      ...(hasRemarks ? [''] : []),
    ],
    rows: tunings.map((tuning) => [
      isFamily ? memberOf(tuning) : tuning.cohort,
      tuning.best?.value ?? '',
      tuning.best ? readingCell(tuning.best, isShare) : '',
      neighbour(tuning.previous),
      neighbour(tuning.next),
      ...(hasRemarks ? [remark(tuning)] : []),
    ]),
    keys: 1,
  };
}

function cohortSentences({ param, target, tunings }: TuneResult): string[] {
  const [{ metric, isShare }] = tunings;
  const cohorts = (test: (tuning: Tuning) => boolean): string =>
    listed(tunings.filter(test).map(({ cohort }) => cohort));
  const missed = cohorts(({ reached }) => !reached);
  const unsure = cohorts((tuning) => tuning.reached && tuning.ties.length > 0 && isSampled(tuning));
  const wanted = formatEstimate({ estimate: target }, isShare);
  return [
    `For each cohort, the ${param} that brings ${metric} nearest to ${wanted}.`,
    missed && `No value tried reaches ${wanted} for ${missed}: the table has the nearest that can be had.`,
    unsure && `Sampling noise cannot tell the best values apart for ${unsure}. More --characters may.`,
  ].filter(Boolean);
}

export function tuneView(result: TuneResult): View {
  const { param, target, tunings, characters } = result;
  const [first] = tunings;
  const axis = { param, values: first.trials.map(({ value }) => value) };
  const series = tunings.map((tuning) => ({
    ...tuning,
    target,
    chosen: tuning.reached || !isFlat(tuning) ? tuning.best?.value : undefined,
    points: tuning.trials.map((trial) => ({ ...trial, values: [trial.value] })),
  }));
  const fewest = tunings
    .flatMap(({ trials }) => trials)
    .reduce((least, trial) => Math.min(least, trial.characters ?? least), characters);
  const isAlone = tunings.length === 1;
  return {
    kind: 'Tuning',
    lead: isAlone ? sentences(result, first) : cohortSentences(result),
    sheets: isAlone ? (first.best ? [neighbourSheet(result, first)] : []) : [cohortSheet(result)],
    notes:
      fewest < characters
        ? [`Not every value needed so many characters. The fewest was ${formatCount(fewest)}.`]
        : [],
    charts: () => chartsAlong(axis, series),
    csv: () =>
      tunings.map(({ cohort, metric, best, reached, previous, next, ties, elsewhere }) => ({
        ...{
          cohort,
          metric,
          target,
          param,
          value: best?.value,
          ...csvOf(best ?? undefined),
          reached: String(reached),
        },
        ...{ previous_value: previous?.value, ...csvOf(previous, 'previous') },
        ...{ next_value: next?.value, ...csvOf(next, 'next') },
        ...{ ties: ties.join('; '), elsewhere: elsewhere.join('; ') },
      })),
  };
}
