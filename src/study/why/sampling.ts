// Counts a ledger over the characters that `run` samples.
import { optimise } from '../../model/optimise/optimise.js';
import type { Cohort, CompiledScenario } from '../../model/compiled-scenario.js';
import { countersOf, withCounters } from '../../model/ledger/as-cells.js';
import { instrument, type LedgerOptions } from '../../model/ledger/instrument.js';
import type { LedgerPlan } from '../../model/ledger/sites.js';
import type { Model } from '../../model/model.js';
import { narrowRanges } from '../../model/optimise/range-analysis.js';
import type { Job, Scheduler, WorkOptions } from '../../run/scheduler.js';
import { LedgerTally } from '../../stats/ledger.js';

/** With up to so many totals, each is a cell, which lets the `simd` engine count them. Past that, most stay 0 in any one run. */
const MOST_CELLS = 2500;
/** The values that a DC may have, if it is to have cells of its own. */
export const MOST_DC_CELLS = 24;

export interface CountedLedger {
  plan: LedgerPlan;
  tally: LedgerTally;
}

export interface SampleBasis {
  seed: string;
  characters: number;
}

export async function sampleLedger(
  scheduler: Scheduler,
  compiled: CompiledScenario,
  cohort: Cohort,
  optionsFor: (story: Model) => LedgerOptions,
  { seed, characters }: SampleBasis,
  work: WorkOptions,
): Promise<CountedLedger> {
  const story = cohort.model('ledger');
  const options = optionsFor(story);
  // Among several characters, totals by who acted and on whom are too many for cells.
  const isAlone = !story.characters;
  const plan = isAlone
    ? instrument(narrowRanges(story), { ...options, mostDcs: MOST_DC_CELLS })
    : instrument(story, options);

  const count = async (counters?: ReturnType<typeof countersOf>): Promise<CountedLedger> => {
    const model = optimise(counters ? withCounters(plan.model, counters) : plan.model, true);
    const tally = new LedgerTally();
    let fits = true;
    const job: Job<'ledger'> = {
      counter: 'ledger',
      sides: [{ compiled, cohort: cohort.name, model }],
      seed,
      first: 1,
      count: characters,
      take(part) {
        if (part === 'too large for cells') fits = false;
        else tally.merge({ ...part, counters: part.counters ?? counters! });
      },
    };
    await scheduler.sample([job], work);
    return fits ? { plan, tally } : count();
  };
  return count(isAlone ? countersOf(plan.model, MOST_CELLS) : undefined);
}
