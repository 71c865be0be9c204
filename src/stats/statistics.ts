import type { Spread } from '../engines/findings.js';
import type { Statistic, Term } from '../language/expectations.js';
import type { Range } from '../model/model.js';
import { USUAL_TAIL, binomialBounds, meanBounds, wilson, type Sample } from './intervals.js';
import { quantile, quantileBounds } from './quantiles.js';
import type { Interval } from './result.js';
import { flagSpread, metricsOf, type Basis, type Measured, type Survey } from './survey.js';

export type MetricTerm = Exclude<Term, { constant: number }>;

/** One statistic of one metric. */
export interface Figure {
  /** Null when no character counts. */
  estimate: number | null;
  /** Null too when only one does. */
  interval: Interval | null;
  isShare: boolean;
}

/** With fewer, nothing can be said of a mean or a spread as surely as a verdict needs. */
const FEWEST_FOR_A_VERDICT = 30;

export function measuredFor(survey: Survey, { cohort, metric }: MetricTerm): Measured {
  return metricsOf(survey.cohorts.get(cohort)!).find(({ name }) => name === metric)!;
}

/** A term's estimate and 95% interval. */
export function measure(survey: Survey, term: MetricTerm): Figure {
  return figureOf(measuredFor(survey, term), term.statistic, survey.method);
}

/** As a scenario writes it: `fighter.taint.median`. */
export function termName({ cohort, metric, statistic }: MetricTerm): string {
  if (statistic === 'estimate') return `${cohort}.${metric}`;
  if (typeof statistic === 'string') return `${cohort}.${metric}.${statistic}`;
  return `${cohort}.${metric}.${statistic.percentile === 50 ? 'median' : `p${statistic.percentile}`}`;
}

/** The interval is the usual 95% one, or with `tail`, the stricter bounds that verdicts rest on. */
export function figureOf(
  metric: Measured,
  statistic: Statistic,
  method: Basis['method'],
  tail?: number,
): Figure {
  const spread = statistic === 'reached' ? flagSpread(metric.final.weight, metric.everyone) : metric.final;
  const isShare = statistic === 'reached' || (statistic === 'estimate' && metric.isShare);
  if (spread.weight === 0) return { estimate: null, interval: null, isShare };
  const estimate = isShare ? Math.min(1, spread.mean) : estimateOf(spread, statistic, method);
  if (method === 'exact') return { estimate, interval: [estimate, estimate], isShare };

  const { possible } = metric;
  const count = spread.weight;
  let interval: Interval | null;
  if (isShare) {
    const hits = Math.round(spread.mean * count);
    interval = tail === undefined ? wilson(hits, count) : binomialBounds(hits, count, tail);
  } else if (typeof statistic === 'object') {
    interval = quantileBounds(spread, statistic.percentile, possible, tail ?? USUAL_TAIL);
  } else if (count < (tail === undefined ? 2 : FEWEST_FOR_A_VERDICT)) {
    interval = null;
  } else if (statistic === 'sd') {
    interval = deviationBounds(spread, possible, tail ?? USUAL_TAIL);
  } else {
    interval = meanBounds(sampleOf(spread, possible), tail ?? USUAL_TAIL);
  }
  return { estimate, interval, isShare };
}

export function estimateOf(spread: Spread, statistic: Statistic, method: Basis['method']): number {
  if (typeof statistic === 'object') return quantile(spread, statistic.percentile);
  if (statistic !== 'sd') return spread.mean;
  const correction = method === 'sample' && spread.weight > 1 ? spread.weight / (spread.weight - 1) : 1;
  return Math.sqrt(Math.max(0, spread.variance) * correction);
}

function sampleOf({ values, width, weight, mean, variance }: Spread, possible: Range): Sample {
  return {
    count: weight,
    mean,
    variance,
    possible,
    seen: [values[0], values[values.length - 1] + width - 1],
  };
}

/** The variance is the mean of the squared deviations, less the square of the error in the mean. */
function deviationBounds(spread: Spread, possible: Range, tail: number): Interval {
  const { values, weights, width, weight, mean, variance } = spread;
  const sample = sampleOf(spread, possible);
  const furthest = ([low, high]: Range): number => Math.max(mean - low, high - mean) ** 2;
  const scatter = values.reduce(
    (sum, value, place) => sum + weights[place] * ((value + (width - 1) / 2 - mean) ** 2 - variance) ** 2,
    0,
  );
  const [low, high] = meanBounds(
    {
      count: weight,
      mean: variance,
      variance: scatter / weight,
      seen: [0, furthest(sample.seen)],
      possible: [0, furthest(possible)],
    },
    tail,
  );
  const meanError = furthest(meanBounds(sample, tail));
  const highest = Math.max(Math.sqrt(high), estimateOf(spread, 'sd', 'sample'));
  return [Math.sqrt(Math.max(0, low - meanError)), highest];
}
