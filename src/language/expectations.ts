import type { Span } from '../format/source.js';

export type Statistic = 'estimate' | 'sd' | 'reached' | { percentile: number };

/** A percentage is a fraction here, and `.median` is percentile 50. */
export type Term = { constant: number } | { cohort: string; metric: string; statistic: Statistic };

/** `A between B and C` is two claims, and a line with `pc[*]` is one expectation for each cohort. */
export interface Expectation {
  text: string;
  span: Span;
  claims: { left: Term; operator: '<' | '<=' | '>' | '>='; right: Term }[];
}
