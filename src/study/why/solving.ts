// An exact ledger. Each total is solved as the one metric of a model of its own, so that totals do not multiply each
// other's states.
import type { Budget } from '../../engines/exact/solution.js';
import type { MetricOutcome } from '../../engines/outcome.js';
import { optimise } from '../../model/optimise/optimise.js';
import type { Cohort, CompiledScenario } from '../../model/compiled-scenario.js';
import { countersOf, TOTAL_TOO_LARGE, withCounters } from '../../model/ledger/as-cells.js';
import { instrument, type LedgerOptions } from '../../model/ledger/instrument.js';
import type { MetricPlan, Model } from '../../model/model.js';
import { compact } from '../../model/optimise/compact.js';
import { removeDeadCode } from '../../model/optimise/dead-code.js';
import { narrowRanges } from '../../model/optimise/range-analysis.js';
import { refusePossibleFault } from '../../run/faults.js';
import type { Scheduler } from '../../run/scheduler.js';
import { solveModel } from '../../run/solving.js';
import { BANKS, BATCHES, LedgerTally, type Sums } from '../../stats/ledger.js';
import { MOST_DC_CELLS, type CountedLedger } from './sampling.js';

const MOST_TOTALS = 2000;
/** All the totals together may take this many times the work that a run is allowed. */
const BUDGETS_IN_ALL = 8;

const OUT_OF_REACH = Symbol();

/** Its mean times its chance, for the runs without the outcome and with it. */
function sumsOf({ groups }: MetricOutcome, isChance = false): Sums {
  const sums = new Float64Array(BANKS);
  for (const { value, weight, final } of groups!)
    sums[value * BATCHES] = isChance ? weight : weight * final.mean;
  return sums;
}

/** Nothing, where it is out of reach. */
export async function solveLedger(
  scheduler: Scheduler,
  compiled: CompiledScenario,
  cohort: Cohort,
  optionsFor: (story: Model) => LedgerOptions,
  budget: Budget,
  signal?: AbortSignal,
): Promise<CountedLedger | undefined> {
  const story = cohort.model('exact ledger');
  const plan = instrument(narrowRanges(story), { ...optionsFor(story), mostDcs: MOST_DC_CELLS });
  const model = optimise(plan.model, false);
  const counters = countersOf(model, MOST_TOTALS);
  if (!counters) return undefined;
  const work = budget.work * Math.min(1, BUDGETS_IN_ALL / counters.length);

  const solve = async (counting: Model): Promise<MetricOutcome> => {
    const { readings } = counting;
    const by = { group: 0, text: 'the outcome', shown: 'flag' } as const;
    const metric: MetricPlan = {
      name: 'a total',
      kind: 'value',
      value: readings.length - 1,
      by,
      charted: false,
    };
    const pruned = compact(removeDeadCode(counting, { cells: readings, draws: false, faults: true }));
    const solution = await solveModel(
      scheduler,
      { ...pruned, metrics: [metric] },
      { ...budget, work },
      signal,
    );
    if (solution.outcome === 'solved') return solution.findings.metrics[0];
    if (solution.outcome === 'too large' || solution.site === TOTAL_TOO_LARGE) throw OUT_OF_REACH;
    return refusePossibleFault(compiled, cohort.name, solution.site, solution.chance);
  };
  try {
    const runs = sumsOf(await solve(withCounters(model, [])), true);
    const found = await scheduler.map(counters, async (counter) =>
      sumsOf(await solve(withCounters(model, [counter]))),
    );
    const tally = new LedgerTally(true);
    tally.merge({ runs, counters, sums: Float64Array.from(found.flatMap((sums) => [...sums])) });
    return { plan, tally };
  } catch (error) {
    if (error === OUT_OF_REACH) return undefined;
    throw error;
  }
}
