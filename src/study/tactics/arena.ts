// Plays tactics against each other on the same dice, and keeps count of the work. Its characters are never used twice.
import { keyFor, Dice, type Key } from '../../engines/dice.js';
import { interpret } from '../../engines/trace/interpret.js';
import type { Reference } from '../../language/expectations.js';
import type { CompiledScenario } from '../../model/compiled-scenario.js';
import { optimise } from '../../model/optimise/optimise.js';
import type { Model, Statement } from '../../model/model.js';
import { planIndex } from '../../model/plans.js';
import type { Strides } from '../../model/tactics/in-step.js';
import { inputsFor, type Deviation, type Tactics } from '../../model/tactics/lists.js';
import type { TacticsModel } from '../../model/tactics/lowering.js';
import { refuseFault } from '../../run/faults.js';
import type { Scheduler, WorkOptions } from '../../run/scheduler.js';
import {
  READINGS,
  type Moments,
  type Setback,
  type TacticsTrial,
  type TrialOutcome,
} from '../../run/tactics.js';
import { withoutTimeSeries } from '../../stats/run-outcome.js';
import { refuseUncounted } from '../best-play/question.js';

/** The mean change in score from one tactics to another. */
export class Gain {
  count = 0;
  private sum = 0;
  private squares = 0;

  add({ sum, squares }: Moments, count: number): this {
    this.count += count;
    this.sum += sum;
    this.squares += squares;
    return this;
  }

  join(other: Gain): this {
    return this.add({ sum: other.sum, squares: other.squares }, other.count);
  }

  get mean(): number {
    return this.sum / this.count;
  }

  get deviation(): number {
    return Math.sqrt(Math.max(0, this.squares / this.count - this.mean ** 2));
  }

  get error(): number {
    return this.deviation / Math.sqrt(this.count);
  }

  /** Whether every character's score was the same under both. */
  get isNothing(): boolean {
    return this.squares === 0;
  }
}

export interface Survey {
  /** Of the scores themselves. */
  score: Gain;
  /** For each list, how many decisions each character made. */
  counts: number[][];
}

/** About a tenth of a second of work, in steps of the model. */
const TASK_STEPS = 50_000_000;
const FEWEST_IN_A_TASK = 256;
const MOST_RIVALS_IN_A_TASK = 12;
/** What a character costs beyond their steps, and what a list adds to each decision. */
const STEPS = { character: 150, decision: 40 };
const CHARACTERS_MEASURED = 16;
const MOST_COST_OF_STRIDES = 1.6;

/** With only the readings that the search needs, in the order of `READINGS`. */
function searchModel({ model, counts, log, longest }: TacticsModel, aim: Reference): Model {
  const plan = model.metrics[planIndex(model, aim)];
  const one = model.cells.length;
  const counted = plan?.counted === undefined ? one : model.readings[plan.counted];
  const aimed =
    aim.statistic === 'reached' ? [counted, one] : [plan ? model.readings[plan.value] : one, counted];
  const setOne: Statement = { op: 'set', cell: one, value: { op: 'number', value: 1 } };
  const whole: Model = {
    ...withoutTimeSeries(model),
    cells: [...model.cells, { name: 'one', role: 'metric', range: [1, 1] }],
    start: [setOne, ...model.start],
    readings: [...aimed, longest.tick, longest.fight, ...counts, ...log],
    metrics: [],
    party: undefined,
  };
  return optimise(whole, true);
}

export class Arena {
  /** How many runs have been made. */
  spent = 0;
  /** How many more are likely. */
  expected = 0;
  /** Of one run. It is counted and not timed, so that a search goes the same way on every machine. */
  readonly steps: number;
  private readonly model: Model;
  private readonly common: Pick<TacticsTrial, 'model' | 'engine' | 'key' | 'aim' | 'lists'>;
  private readonly seed: string;
  private readonly strides: Strides = { tick: 1, fight: 1 };
  private next = 1;

  constructor(
    private readonly compiled: CompiledScenario,
    readonly game: TacticsModel,
    private readonly aim: Reference,
    sign: number,
    private readonly scheduler: Scheduler,
    private readonly options: WorkOptions & { seed: string; onRuns(spent: number): void },
  ) {
    this.model = searchModel(game, aim);
    this.seed = `${options.seed} search`;
    const key = keyFor(this.seed, aim.cohort);
    this.steps = this.findStrides(key);
    const model = JSON.stringify({ ...this.model, inputs: this.inputsOf(game.asWritten) });
    const fate = planIndex(game.model, aim) < 0 ? game.model.fates.indexOf(aim.metric) : undefined;
    this.common = { model, engine: options.engine, key, aim: { sign, fate }, lists: game.lists.length };
  }

  /** Plays a few characters as written. Gives the steps of a run, and the draws of a long tick and of a long fight. */
  private measure(key: Key): Strides & { steps: number } {
    const model = { ...this.model, inputs: this.inputsOf(this.game.asWritten) };
    let steps = 0;
    const runs = Array.from({ length: CHARACTERS_MEASURED }, (_, index) => {
      const { cells } = interpret(model, new Dice(key, index + 1), () => void steps++);
      return model.readings.map((cell) => cells[cell]);
    });
    for (const readings of runs)
      for (const list of this.game.lists.keys()) steps += STEPS.decision * readings[READINGS.counts + list];
    const long = (reading: number): number =>
      runs.map((each) => each[reading]).sort((a, b) => b - a)[CHARACTERS_MEASURED / 4];
    return {
      steps: Math.ceil(steps / CHARACTERS_MEASURED) + STEPS.character,
      tick: long(READINGS.tick),
      fight: long(READINGS.fight),
    };
  }

  /** Keeps ticks in step, and then fights, where that costs little. Gives the steps of a run. */
  private findStrides(key: Key): number {
    let usual = this.measure(key);
    for (const part of ['tick', 'fight'] as const) {
      if (usual[part] <= 1) continue;
      this.strides[part] = usual[part];
      const inStep = this.measure(key);
      if (inStep.steps <= usual.steps * MOST_COST_OF_STRIDES) usual = inStep;
      else this.strides[part] = 1;
    }
    return usual.steps;
  }

  private inputsOf(tactics: Tactics, deviation?: Deviation): number[] {
    return inputsFor(this.model, this.game.layout, this.strides, tactics, deviation);
  }

  /** Fresh characters, in parts that each make a task with so many rivals. */
  private parts(count: number, rivals: number): { first: number; count: number }[] {
    const most = Math.max(FEWEST_IN_A_TASK, TASK_STEPS / this.steps / (rivals + 1));
    const tasks = Math.max(Math.ceil(count / most), count >= 2 * FEWEST_IN_A_TASK ? 2 : 1);
    const ends = Array.from(
      { length: tasks + 1 },
      (_, part) => this.next + Math.round((count * part) / tasks),
    );
    this.next += count;
    return ends.slice(1).map((end, part) => ({ first: ends[part], count: end - ends[part] }));
  }

  private perform(
    trials: Pick<TacticsTrial, 'first' | 'count' | 'base' | 'rivals'>[],
  ): Promise<TrialOutcome[]> {
    return this.scheduler.map(trials, async (trial) => {
      const input = { ...this.common, ...trial, expected: this.expected };
      const outcome = await this.scheduler.perform({ task: 'tactics', input }, this.options.signal);
      this.options.onRuns((this.spent += trial.count * (trial.rivals.length + 1)));
      return outcome;
    });
  }

  private refuse(setback: Setback): never {
    if (setback === 'uncounted') refuseUncounted(this.aim, 'some do not');
    return refuseFault(this.compiled, this.aim.cohort, this.seed, setback);
  }

  /** Undefined if the tactics meet a setback. As written, that is refused. */
  async survey(tactics: Tactics, count: number): Promise<Survey | undefined> {
    const parts = this.parts(count, 0);
    const outcomes = await this.perform(
      parts.map((part) => ({ ...part, base: this.inputsOf(tactics), rivals: [] })),
    );
    const survey: Survey = { score: new Gain(), counts: this.game.lists.map(() => []) };
    for (const [index, outcome] of outcomes.entries()) {
      if ('setback' in outcome)
        return tactics === this.game.asWritten ? this.refuse(outcome.setback) : undefined;
      survey.score.add(outcome.base, parts[index].count);
      outcome.counts.forEach((counts, list) => counts.forEach((each) => survey.counts[list].push(each)));
    }
    return survey;
  }

  /** Each rival's gain over the base. Undefined for one that meets a setback, and for all if the base does. */
  async compare(base: Tactics, rivals: Tactics[], count: number): Promise<(Gain | undefined)[]> {
    const inputs = [base, ...rivals].map((tactics) => this.inputsOf(tactics));
    const groups = Math.ceil(rivals.length / MOST_RIVALS_IN_A_TASK);
    const trials = this.parts(Math.ceil(count), rivals.length / groups).flatMap((part) =>
      Array.from({ length: groups }, (_, group) => {
        const indexes = [...rivals.keys()].filter((index) => index % groups === group);
        return {
          indexes,
          trial: {
            ...part,
            base: inputs[0],
            rivals: indexes.map((index) => ({ inputs: inputs[index + 1] })),
          },
        };
      }),
    );
    const gains: (Gain | undefined)[] = rivals.map(() => new Gain());
    (await this.perform(trials.map(({ trial }) => trial))).forEach((outcome, at) => {
      const { indexes, trial } = trials[at];
      indexes.forEach((index, position) => {
        const found = 'rivals' in outcome && outcome.rivals[position];
        gains[index] = found ? gains[index]?.add(found, trial.count) : undefined;
      });
    });
    return gains;
  }

  /** Each batch of deviations shares `count` fresh characters. Gives each deviation's samples, end to end. */
  async deviate(tactics: Tactics, batches: Deviation[][], count: number): Promise<Float64Array[][]> {
    const base = this.inputsOf(tactics);
    const trials = batches.map((batch) => ({
      first: (this.next += count) - count,
      count,
      base,
      rivals: batch.map((deviation) => ({ inputs: this.inputsOf(tactics, deviation), deviation })),
    }));
    return (await this.perform(trials)).map((outcome, at) =>
      batches[at].map(
        (_, index) => ('rivals' in outcome && outcome.rivals[index]?.samples) || new Float64Array(),
      ),
    );
  }
}
