// How often each branch is taken and how long each loop runs, from a pilot: the interpreter takes a few characters through the prepared model.
// That decides only how code is cut into kernels, and never a result.
import { TIME, type Expression, type Model, type Statement } from '../../../model/model.js';
import { eachStatement } from '../../../model/walk.js';
import { Dice, type Key } from '../../dice.js';
import { interpret, type Watcher } from '../../trace/interpret.js';

type Branch = Extract<Statement, { op: 'if' }>;

/** Ten times as much gives the same kernels, nearly always. */
const PILOT = { steps: 60_000, characters: 200 };
const KEY: Key = [1, 2, 3, 4];
const ENOUGH = new Error('The pilot has seen enough.');
/** For what the pilot never came to. */
const [RARE, EVEN] = [0.1, 0.5];
const FEW = 1 / 3;

/** Of one side of a branch. */
export interface Odds {
  share: number;
  /** The share at the ticks when anyone takes it. That is more where characters keep in step, as with a weekly save. */
  together: number;
}

/** How often a condition failed and held. */
type Outcomes = [failed: number, held: number];

export class Pilot {
  private readonly runs = new Map<Statement, number>();
  private readonly tests = new Map<Expression, Map<number, Outcomes>>();
  private readonly odds = new Map<Branch, Odds[]>();
  private readonly readings = new Map<number, { last: number; changes: number }>();
  /** After each character's first. */
  private ticks = 0;

  constructor(model: Model) {
    for (const cell of model.readings.slice(0, model.charted))
      this.readings.set(cell, { last: 0, changes: 0 });
    let steps = 0;
    const watch: Watcher = (statement, evaluate, cells) => {
      if (++steps > PILOT.steps) throw ENOUGH;
      this.runs.set(statement, (this.runs.get(statement) ?? 0) + 1);
      if (statement === model.tick[0]) this.noteChanges(cells);
      if (statement.op === 'if') this.record(statement.condition, cells[TIME], evaluate(statement.condition));
    };
    try {
      for (let character = 1; character <= PILOT.characters; character++)
        interpret(model, new Dice(KEY, character), watch);
    } catch (error) {
      if (error !== ENOUGH) throw error;
    }
  }

  /** The rounds that a character goes from entering a loop to leaving it, and the statements that they run. */
  lengthOf(loop: Statement & { op: 'loop' }): { rounds: number; steps: number } {
    const perEntry = (statement: Statement): number =>
      (this.runs.get(statement) ?? 0) / (this.runs.get(loop) ?? 1);
    let steps = 0;
    eachStatement(loop.body, (statement) => (steps += perEntry(statement)));
    return { rounds: perEntry(loop.body[0]), steps };
  }

  /** The share of ticks in which a charted reading changes. */
  changesOf(cell: number): number {
    return this.readings.get(cell)!.changes / Math.max(1, this.ticks);
  }

  /** Whether much of the work is in a loop that few ticks come to, such as the rounds of a raid. */
  isMostlyRare(): boolean {
    const all = [...this.runs.values()].reduce((sum, runs) => sum + runs, 0);
    return [...this.runs].some(
      ([statement, runs]) =>
        statement.op === 'loop' &&
        runs < FEW * this.ticks &&
        runs * this.lengthOf(statement).steps > FEW * all,
    );
  }

  runsOf(statement: Statement): number {
    return this.runs.get(statement) ?? 0;
  }

  /** Of the sides `yes` and `no`. */
  oddsOf(branch: Branch): Odds[] {
    if (!this.odds.has(branch))
      this.odds.set(
        branch,
        [1, 0].map((outcome) => this.oddsOfSide(branch, outcome)),
      );
    return this.odds.get(branch)!;
  }

  private oddsOfSide({ condition, no }: Branch, outcome: number): Odds {
    const ticks = this.tests.get(condition);
    // An `else` is often all that follows an early return.
    const guess = no.length > 0 ? EVEN : RARE;
    if (!ticks) return { share: guess, together: guess };
    // Of the pairs of tests in one tick whose first went this way: how many there were, and how often the second did too.
    let [made, taken, pairs, alike] = [0, 0, 0, 0];
    for (const outcomes of ticks.values()) {
      const [all, some] = [outcomes[0] + outcomes[1], outcomes[outcome]];
      [made, taken, pairs, alike] = [
        made + all,
        taken + some,
        pairs + some * (all - 1),
        alike + some * (some - 1),
      ];
    }
    const share = (taken + 0.5) / (made + 1);
    return { share, together: Math.max(share, (alike + share) / (pairs + 1)) };
  }

  private noteChanges(cells: Float64Array): void {
    const isFirst = cells[TIME] === 0;
    if (!isFirst) this.ticks++;
    for (const [cell, reading] of this.readings) {
      if (!isFirst && !Object.is(cells[cell], reading.last)) reading.changes++;
      reading.last = cells[cell];
    }
  }

  private record(condition: Expression, tick: number, outcome: number): void {
    let ticks = this.tests.get(condition);
    if (!ticks) this.tests.set(condition, (ticks = new Map()));
    let outcomes = ticks.get(tick);
    if (!outcomes) ticks.set(tick, (outcomes = [0, 0]));
    outcomes[outcome ? 1 : 0]++;
  }
}
