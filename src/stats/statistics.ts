import type { Distribution } from '../engines/outcome.js';
import { quantile } from '../engines/time-series.js';
import type { Statistic, Operand } from '../language/expectations.js';
import { cohortName, isMetric, type MetricKey } from '../language/keys.js';
import type { Range } from '../model/model.js';
import { widthAt } from './grid.js';
import { USUAL_TAIL, binomialBounds, meanBounds, provenBounds, wilson, type Sample } from './intervals.js';
import { withinLimits, type Limits } from './layout.js';
import { quantileBounds } from './quantiles.js';
import { ratioBounds, ratioDeviationBounds, residualVariance } from './ratio.js';
import type { Interval } from './result.js';
import { flagDistribution, metricsOf, type Basis, type Measured, type RunOutcome } from './run-outcome.js';

export type MetricTerm = Exclude<Operand, { constant: number }>;

/** One statistic of one metric. */
export interface Figure {
  /** Null when no character counts, or a ratio's `over` adds up to 0. */
  estimate: number | null;
  /** Null too when only one does. */
  interval: Interval | null;
  isShare: boolean;
}

/** With fewer, nothing can be said of a mean or a spread as surely as a verdict needs. */
const FEWEST_FOR_A_VERDICT = 30;

export function measuredFor(run: RunOutcome, key: MetricKey): Measured {
  return metricsOf(run.cohorts.get(key.cohort)!).find(isMetric(key))!;
}

/** A term's estimate and 95% interval. */
export function measure(run: RunOutcome, term: MetricTerm): Figure {
  return figureOf(measuredFor(run, term), term.statistic, run.method);
}

/** A metric with its statistic: `taint.median`. */
export function figureName({ metric, statistic }: MetricTerm): string {
  if (statistic === 'estimate') return metric;
  if (typeof statistic === 'string') return `${metric}.${statistic}`;
  return `${metric}.${statistic.percentile === 50 ? 'median' : `p${statistic.percentile}`}`;
}

/** As a scenario writes it: `fighter.taint.median`. */
export function termName(term: MetricTerm): string {
  return `${cohortName(term)}.${figureName(term)}`;
}

/**
 * The interval is the usual 95% one, or with `tail`, the stricter bounds that verdicts rest on. Those of a mean or a
 * deviation allow for one unseen event beyond the sampled values, or if `proven`, for the metric's whole range.
 */
export function figureOf(
  metric: Measured,
  statistic: Statistic,
  method: Basis['method'],
  tail?: number,
  proven = false,
): Figure {
  const distribution =
    statistic === 'reached' ? flagDistribution(metric.final.weight, metric.everyone) : metric.final;
  const isShare = statistic === 'reached' || (statistic === 'estimate' && metric.isShare);
  const { weight: count, over } = distribution;
  if (count === 0 || (over && (over.mean === 0 || typeof statistic === 'object')))
    return { estimate: null, interval: null, isShare };
  const estimate = isShare ? Math.min(1, distribution.mean) : estimateOf(distribution, statistic, method);
  if (method === 'exact') return { estimate, interval: [estimate, estimate], isShare };

  const { limits } = metric;
  // A bin's ends may never have been seen, and where nothing varied, a wider range may give a narrower interval.
  const widening = (find: (limits: Limits) => Interval): Interval =>
    distribution.width > 1 || distribution.values.length < 2
      ? find(limits)
      : withinLimits([limits], [seenIn(distribution)], ([each]) => find(each));
  let interval: Interval | null;
  if (isShare) {
    const hits = Math.round(distribution.mean * count);
    interval = tail === undefined ? wilson(hits, count) : binomialBounds(hits, count, tail);
  } else if (typeof statistic === 'object') {
    interval = widening(({ possible }) =>
      quantileBounds(distribution, statistic.percentile, possible, tail ?? USUAL_TAIL),
    );
  } else if (count < (tail === undefined ? 2 : FEWEST_FOR_A_VERDICT)) {
    interval = null;
  } else if (over) {
    const sample = {
      value: sampleOf(distribution, limits),
      over: { ...over, possible: metric.overLimits!.possible, leap: metric.overLimits!.leapFrom(over.seen) },
    };
    const bounds = statistic === 'sd' ? ratioDeviationBounds : ratioBounds;
    interval = bounds(sample, proven ? provenBounds : meanBounds, tail ?? USUAL_TAIL);
    if (!proven && !interval.every(Number.isFinite)) interval = null;
  } else if (statistic === 'sd') {
    interval = (proven ? provenDeviationBounds : deviationBounds)(distribution, limits, tail ?? USUAL_TAIL);
  } else if (proven) {
    interval = provenBounds(sampleOf(distribution, limits), tail ?? USUAL_TAIL);
  } else {
    interval = widening((each) => meanBounds(sampleOf(distribution, each), tail ?? USUAL_TAIL));
  }
  return { estimate, interval, isShare };
}

/**
 * After less before, for a quantile or a deviation. Each side's bounds take half of the risk, so the 95% interval
 * holds however the two samples are related.
 */
export function differenceOfBounds(sides: Measured[], statistic: Statistic): Figure {
  const [before, after] = sides.map((side) => figureOf(side, statistic, 'sample', USUAL_TAIL / 2));
  if (before.estimate === null || after.estimate === null)
    return { ...after, estimate: null, interval: null };
  const [old, now] = [before.interval, after.interval];
  const interval: Interval | null = old && now && [now[0] - old[1], now[1] - old[0]];
  return { estimate: after.estimate - before.estimate, interval, isShare: after.isShare };
}

export function estimateOf(
  distribution: Distribution,
  statistic: Statistic,
  method: Basis['method'],
): number {
  if (typeof statistic === 'object') return quantile(distribution, statistic.percentile);
  const { mean, variance, over } = distribution;
  const estimate = over ? mean / over.mean : mean;
  if (statistic !== 'sd') return estimate;
  const correction =
    method === 'sample' && distribution.weight > 1 ? distribution.weight / (distribution.weight - 1) : 1;
  return Math.sqrt((over ? residualVariance(variance, over, estimate) : Math.max(0, variance)) * correction);
}

function seenIn({ values, width }: Distribution): Range {
  const highest = values[values.length - 1];
  return [values[0], highest + widthAt(highest, width) - 1];
}

function sampleOf(distribution: Distribution, limits: Limits): Sample {
  const [{ weight, mean, variance }, seen] = [distribution, seenIn(distribution)];
  return { count: weight, mean, variance, seen, possible: limits.possible, leap: limits.leapFrom(seen) };
}

/** The variance is the mean of the squared deviations, less the square of the error in the mean. */
function deviationBounds(distribution: Distribution, limits: Limits, tail: number): Interval {
  const { values, weights, width, weight, mean, variance } = distribution;
  const sample = sampleOf(distribution, limits);
  const furthest = ([low, high]: Range): number => Math.max(mean - low, high - mean) ** 2;
  const scatter = values.reduce(
    (sum, value, index) =>
      sum + weights[index] * ((value + (widthAt(value, width) - 1) / 2 - mean) ** 2 - variance) ** 2,
    0,
  );
  const [low, high] = meanBounds(
    {
      count: weight,
      mean: variance,
      variance: scatter / weight,
      seen: [0, furthest(sample.seen)],
      possible: [0, furthest(limits.possible)],
      leap: (Math.sqrt(furthest(sample.seen)) + sample.leap!) ** 2 - furthest(sample.seen),
    },
    tail,
  );
  const meanError = furthest(meanBounds(sample, tail));
  const highest = Math.max(Math.sqrt(high), estimateOf(distribution, 'sd', 'sample'));
  return [Math.sqrt(Math.max(0, low - meanError)), highest];
}

/** The variance is the mean of the squared distances from the true mean, which is within `error` of the sample's. */
function provenDeviationBounds(distribution: Distribution, limits: Limits, tail: number): Interval {
  const { values, weights, width, weight, mean, variance } = distribution;
  const furthest = ([low, high]: Range): number => Math.max(mean - low, high - mean);
  const error = furthest(provenBounds(sampleOf(distribution, limits), tail / 4));
  const fourth = values.reduce(
    (sum, value, index) =>
      sum + weights[index] * (furthest([value, value + widthAt(value, width) - 1]) + error) ** 4,
    0,
  );
  const squares = {
    count: weight,
    variance: fourth / weight,
    possible: [0, (furthest(limits.possible) + error) ** 2] as Range,
  };
  const [low] = provenBounds({ ...squares, mean: variance }, tail / 2);
  const [, high] = provenBounds({ ...squares, mean: variance + error ** 2 }, tail / 2);
  return [Math.sqrt(Math.max(0, low)), Math.sqrt(high)];
}
