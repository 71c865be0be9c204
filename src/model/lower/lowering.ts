// What the parts that turn a checked program into one cohort's model share.
import type { CohortPlan, Sheet } from '../../language/cohort.js';
import type { Against, Body, Program, Rule, Type, TypedExpression } from '../../language/program.js';
import { isKind } from '../../language/types.js';
import { plus, read, type Row } from '../builders.js';
import { FLAG, TIME, type Expression, type Shown } from '../model.js';
import { remembered } from '../remembered.js';
import type { MovingBound } from './bounds.js';
import { FixedState } from './fixed-state.js';
import { Loops } from './loops.js';
import { Restrictions } from './restrictions.js';
import { Roster, type Actor, type Block } from './roster.js';
import type { Sites } from './sites.js';
import { Storage } from './storage.js';
import type { Strategy } from './strategy.js';
import { Writer } from './writer.js';
import type { UsedCondition } from '../../language/conditions.js';
import type { FirstValues } from './start.js';
import type { Span } from '../../format/source.js';

/**
 * Where a phase or a named exposure starts or ends. `arrival` follows `start`, once any foes are there.
 * A phase has both in each of its ticks, and its `end` only in the last.
 */
export interface StageEdge {
  edge: 'start' | 'arrival' | 'end';
  name: string;
  endsTick: boolean;
}

/** Code that metrics add to the rules. Each is given the character whom it concerns. */
export interface Observers {
  afterWrite: Map<number, ((owner: Actor | undefined) => void)[]>;
  atCall: Map<Rule, ((actor: Actor | undefined) => void)[]>;
  /** When a party's member has met the fate with this place. */
  atEnd: ((member: Actor, fate: number) => void)[];
  /** When foes have been counted and are about to come; and when they have left. `lists` is whether any of some foes is listed. */
  atArrival: ((against: Against, lists: (names: string[]) => Expression) => void)[];
  atDeparture: (() => void)[];
  /** Between two steps: of a tick, or of a fight that `hooks(...)` runs within one. */
  atStep: (() => void)[];
  atStage: ((edge: StageEdge) => void)[];
  /** When some have been summoned into a block. */
  atSummons: ((block: Block) => void)[];
  /** When foes have come, and their `start` hooks have run. */
  afterArrival: (() => void)[];
}

export function shownAs(type: Type): Shown {
  if (isKind(type)) return type.members;
  return type === 'flag' || type === 'percentage' || type === 'character' ? type : 'number';
}

/** The innermost that is in the user's own files; or else their `use` of the bundled book whose hook it is. */
function ownSpanAmong({ scenario }: Program, spans: Span[]): Span {
  const own = scenario.books.filter(({ bundled }) => !bundled);
  const uses = own.flatMap((book) => book.uses);
  const isBundled = ({ source }: Span): boolean =>
    scenario.books.some((book) => book.bundled && book.source === source);
  const use = uses.find(({ book }) => book.source === spans[0].source) ?? uses.at(0);
  return spans.findLast((span) => !isBundled(span)) ?? use?.span ?? spans.at(-1)!;
}

type Seated = Pick<Lowering, 'roster' | 'cohort' | 'fixedState'>;

const seatings = new WeakMap<CohortPlan, (mergesFoes: boolean) => Seated>();

/** The same for each lowering of a cohort, so that they share what they find out about its code. */
function seated(plan: CohortPlan, mergesFoes: boolean): Seated {
  const seat = (merges: boolean): Seated => {
    const roster = new Roster(plan, merges);
    const cohort = { ...plan, foes: [...new Set(roster.foes.map(({ role }) => role))] };
    return { roster, cohort, fixedState: new FixedState(plan) };
  };
  return (seatings.get(plan) ?? seatings.set(plan, remembered(seat)).get(plan)!)(mergesFoes);
}

export class Lowering {
  /** Its foes are the roster's, which may each stand for several. */
  readonly cohort: CohortPlan;
  readonly program: Program;
  readonly writer: Writer;
  readonly loops: Loops;
  readonly roster: Roster;
  readonly storage: Storage;
  readonly fixedState: FixedState;
  readonly restrictions = new Restrictions();
  readonly observers: Observers = {
    afterWrite: new Map(),
    atCall: new Map(),
    atEnd: [],
    atArrival: [],
    atDeparture: [],
    atStep: [],
    atStage: [],
    atSummons: [],
    afterArrival: [],
  };
  /** The params and assumed things that the code so far has drawn on, and the values of params that it has read. */
  readonly credited = new Set<string>();
  readonly valuesRead = new Set<TypedExpression>();
  /** The rules that anyone but a foe calls, and whether some such call is in code that may only read. */
  readonly calledByParty = new Map<Rule, boolean>();
  movingBounds: MovingBound[] = [];
  /** While the day hooks of another clock are being inlined: the number of the day, which is their `time`. */
  day?: Expression;
  /** The sites of writes to `always` formulas. They are errors only if this cohort can reach them. */
  readonly formulaWrites = new Set<number>();
  /** The conditions' hooks that are being inlined. */
  readonly conditionHooks = new Set<Body>();
  /** While reviews of conditions are put off: those that are due one. See `conditions/lapses.ts`. */
  reviewsPutOff?: Set<UsedCondition>;
  /** Whether any code turns to a character that state may have held, and who may have ended long ago. */
  readsHeldCharacters = false;
  /** Absent in the scratch lowering that finds them. */
  firstValues?: FirstValues;
  /** Whether the code being written runs among foes whom an exposure has brought. */
  isInFight = false;
  /** For each step and loop that is being written: which slots have been filled since it began. See `roll-call.ts`. */
  readonly rollCalls: Row[] = [];
  /** Set while the `start` hooks of those who were summoned are being written. */
  starting?: { summonsMore: boolean };
  /** What code reads as `time`. */
  time = read(TIME);

  constructor(
    cohort: CohortPlan,
    readonly strategy: Strategy,
    sites: Sites,
  ) {
    const program = (this.program = cohort.program);
    const writer = (this.writer = new Writer(sites, !!strategy.takesNotes, (spans) =>
      ownSpanAmong(program, spans),
    ));
    this.loops = new Loops(writer, !!strategy.countsWork);
    writer.cell('time', 'regime');
    writer.cell('fate', 'regime', [0, program.fates.length]);
    writer.cell('over', 'regime', FLAG);
    const seating = seated(cohort, this.sharesAmong(cohort.foes));
    ({ roster: this.roster, cohort: this.cohort, fixedState: this.fixedState } = seating);
    this.storage = new Storage(writer, program, this.roster, !!strategy.storesBySlot);
  }

  /** Writes code that reads another `time` than the clock's. */
  atTime<T>(time: Expression, write: () => T): T {
    const outer = this.time;
    this.time = time;
    const result = write();
    this.time = outer;
    return result;
  }

  nextStep(): void {
    for (const observe of this.observers.atStep) observe();
  }

  reachStage(edge: StageEdge['edge'], name: string | undefined, endsTick = false): void {
    if (name !== undefined) for (const observe of this.observers.atStage) observe({ edge, name, endsTick });
  }

  /** Whether so many foes or fights share their code. */
  sharesAmong({ length }: unknown[]): boolean {
    return length > (this.strategy.keptApart ?? 1);
  }

  /** Of everyone whom the actor may be. */
  sheetsOf(actor: Actor | undefined): Sheet[] {
    return actor?.blocks.map(({ role }) => role) ?? [this.cohort.common];
  }

  /** Marks a value as coming from a param or something assumed, if the strategy asks for that. */
  credit(value: Expression, name: string | undefined): Expression {
    if (name === undefined) return value;
    this.credited.add(name);
    if (!this.strategy.marksSources) return value;
    return plus(value, { op: 'number', value: 0, param: name });
  }
}
