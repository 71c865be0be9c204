// Which params and assumptions a metric can depend on: those left once all that it cannot see is pruned.
import type { CohortPlan } from '../language/cohort.js';
import { isMetric, localName, type LocalMetric } from '../language/keys.js';
import type { TypedExpression } from '../language/program.js';
import type { MetricPlan, Model } from './model.js';
import { findReached } from './optimise/range-analysis.js';
import { removeDeadCode } from './optimise/dead-code.js';
import { entryName } from './params.js';
import { remembered } from './remembered.js';
import { codeOf, eachExpression, eachStatement } from './walk.js';

/** `model` has its params named. With no metrics it gives the influences on any; a fate needs no cells of its own. */
function influencesIn(model: Model): (metrics?: LocalMetric[]) => Set<string> {
  const reached = findReached(model);
  return (metrics) => {
    const isWanted = (plan: MetricPlan): boolean =>
      !plan.hidden && metrics!.some((metric) => isMetric({ ...metric, metric: metric.name })(plan));
    const plans = metrics ? model.metrics.filter(isWanted) : model.metrics;
    const places = plans.flatMap(({ value, over, counted, by }) => [
      value,
      over ?? value,
      counted ?? value,
      by?.group ?? value,
    ]);
    const cells = places.map((index) => model.readings[index]);
    const code = codeOf(removeDeadCode(model, { cells, draws: false, faults: false, reached }));
    const names = new Set<string>();
    const entered = new Set<number>();
    eachStatement(codeOf(model), (statement) => {
      if (statement.op === 'block' && reached.has(statement)) entered.add(statement.label);
    });
    eachStatement(code, (statement) => {
      if (statement.op === 'block' && statement.assumed && entered.has(statement.label))
        names.add(statement.assumed);
    });
    eachExpression(code, (part) => {
      if (part.op === 'number' && part.param !== undefined && reached.has(part)) names.add(part.param);
    });
    return names;
  };
}

/** Gives a cohort's `influences`. A list matters if any entry does, and all its entries do if it matters as a whole. */
export function influenceFinder(
  { program, ownParams, setFigures }: CohortPlan,
  marked: () => Model | undefined,
  sources: () => string[],
): (metrics?: LocalMetric[]) => Set<string> {
  const newTracer = (): ((metrics?: LocalMetric[]) => Iterable<string>) => {
    const model = marked();
    return model ? influencesIn(model) : sources;
  };
  // A tracer holds a whole model. A study asks about several metrics, but a run asks once, of every cohort.
  const tracer = remembered(newTracer);
  const find = (metrics?: LocalMetric[]): Set<string> => {
    const shaping = [...program.shapingParams].map(({ name }) => name);
    const names = new Set([...shaping, ...setFigures, ...(metrics ? tracer : newTracer)()(metrics)]);
    const read = new Set([...shaping, ...sources()]);
    for (const list of program.params.filter(({ per }) => per.length > 0)) {
      const entries = list.values.map((_, offset) => entryName(list, offset));
      const mattering = entries.filter((entry) => names.has(list.name) || names.has(entry));
      if (mattering.length > 0) names.add(list.name);
      // A marked index may be anything, but the run itself reads only some entries.
      for (const entry of mattering)
        if (read.has(list.name) || read.has(entry)) names.add(entry);
        else names.delete(entry);
    }
    for (const name of ownParams) names.delete(name);
    return names;
  };
  const known = new Map<string | undefined, Set<string>>();
  return (metrics) => {
    const key = metrics && JSON.stringify(metrics.map(localName));
    return known.get(key) ?? known.set(key, find(metrics)).get(key)!;
  };
}

/** The names of the params, or entries of lists, whose usual values are among these. */
export function entriesAmong({ program }: CohortPlan, values: Set<TypedExpression>): string[] {
  return program.params.flatMap((param) =>
    param.values.flatMap((value, offset) => (values.has(value) ? entryName(param, offset) : [])),
  );
}
