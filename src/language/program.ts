// A scenario and its books, with every name resolved and every type checked.
import type { Described, MetricEntry, Scenario } from '../format/document.js';
import type { Span } from '../format/source.js';
import type { Arithmetic, Comparison } from './arithmetic.js';
import type { Expectation } from './expectations.js';

export interface Kind {
  name: string;
  members: string[];
  table?: () => Table;
}

export interface Table {
  roll: Term;
  /** Ascending, with no gaps. */
  rows: { low: number; high: number; member: number }[];
  /** Its long name, if it is assumed. */
  assumed?: string;
}

/** `dice` and `pool` are for arguments and locals; `nothing` is what a rule with no result gives. */
export type Type = 'number' | 'flag' | 'percentage' | 'dice' | 'pool' | 'nothing' | Kind;

/** What `per`, `for` and `pick` range over. */
export interface Domain {
  type: Type;
  low: number;
  size: number;
}

export interface Declared extends Described {
  /** The long name. */
  name: string;
  book?: string;
  span: Span;
}

export interface Param extends Declared {
  type: Type;
  per: Domain[];
  /** One for each combination of `per`, the last index running fastest. */
  values: Term[];
  defaults: Term[];
  min?: number;
  max?: number;
  /** Whether it was set from outside the files, as `--set` does. */
  overridden: boolean;
}

export interface State extends Declared {
  type: Type;
  per: Domain[];
  starts: Term[];
  bounds: () => { min?: Term; max?: Term };
}

export interface Local {
  name: string;
  type: Type;
  /** Whether any code changes it after it is made. */
  assigned: boolean;
  /** How many times code names it. */
  uses: number;
  /** For a pool, those of its uses that only count faces. */
  counts: TermOf<'count'>[];
  /** A loop's variable cannot be changed. */
  fixed?: boolean;
}

export interface Body {
  steps: Step[];
  /** Its long name, if it is assumed. */
  assumed?: string;
}

export interface Rule extends Declared {
  args: { local: Local; default?: Term }[];
  returns: Type;
  body: Body;
}

export interface Dice {
  count: Term;
  sides: Term;
  /** Three sides, showing -1, 0 and 1. */
  fudge: boolean;
  explodes: boolean;
  reroll?: { face: Term; once: boolean };
  /** Keeps, or else drops, so many of the highest or lowest. */
  select?: { keep: boolean; highest: boolean; amount: Term };
}

export interface Match<T> {
  subject: Term;
  /** The last arm takes whatever the others do not. */
  arms: { ranges: [number, number][]; text: string; body: T }[];
}

/** An expression. */
export type Term = { type: Type; span: Span } & (
  | { is: 'constant'; value: number }
  | { is: 'local'; local: Local }
  | { is: 'param'; param: Param; indexes: Term[] }
  | { is: 'state'; state: State; indexes: Term[] }
  | { is: 'fate'; fate: number }
  | { is: 'time' }
  | { is: 'arithmetic'; op: Arithmetic; left: Term; right: Term }
  | { is: 'compare'; operands: Term[]; operators: Comparison[] }
  | { is: 'and' | 'or'; left: Term; right: Term }
  | { is: 'not' | 'abs'; value: Term }
  | { is: 'choose'; condition: Term; yes: Term; no: Term }
  | ({ is: 'match' } & Match<Term>)
  /** Its type is `pool` where the dice are kept apart. */
  | { is: 'dice'; dice: Dice }
  | { is: 'count'; pool: Term; low: Term; high: Term }
  | { is: 'sum'; pool: Term }
  | { is: 'rank'; pool: Term; highest: boolean; place: Term }
  /** `maximum` and `minimum`. */
  | { is: 'extreme'; value: Term; highest: boolean }
  | { is: 'chance'; hits: Term; outOf: Term }
  | { is: 'table'; table: Table }
  /** `given` is in the order written. */
  | { is: 'call'; rule: Rule; given: { local: Local; value: Term }[]; original: boolean }
);

export type TermOf<Is extends Term['is']> = Term & { is: Is };

/** A statement. */
export type Step = { span: Span } & (
  | { is: 'let'; local: Local; value: Term }
  | { is: 'assign'; target: TermOf<'local' | 'state'>; op?: '+' | '-'; value: Term }
  | { is: 'if'; arms: { condition: Term; body: Step[] }[]; otherwise: Step[] }
  | { is: 'repeat' | 'while'; head: Term; body: Step[] }
  | { is: 'for'; local: Local; low: Term; high: Term; condition?: Term; body: Step[] }
  | { is: 'pick'; local: Local; over: Domain; condition?: Term; body: Step[] }
  | ({ is: 'match' } & Match<Step[]>)
  | { is: 'break' }
  | { is: 'return'; value?: Term }
  | { is: 'end'; fate: number }
  | { is: 'do'; value: Term }
);

export interface Replacement {
  rule: Rule;
  body: Body;
}

/** A cohort's value for one of a state's values. */
export interface Entry {
  state: State;
  offset: number;
  value: Term;
  always: boolean;
  span: Span;
}

export interface Action {
  if?: Term;
  chance?: Term;
  do: Body;
}

export interface Pattern {
  times?: Term;
  priority: Action[];
}

export interface Exposure extends Action {
  every?: number;
  at: number[];
  times?: Term;
}

export interface Phase {
  is: 'phase';
  name: string;
  span: Span;
  for?: Term;
  until?: Term;
  exposures: Exposure[];
  casting?: Pattern | 'none';
}

export interface Cycle {
  is: 'cycle';
  span: Span;
  repeat?: Term;
  for?: Term;
  until?: Term;
  stages: Stage[];
}

export type Stage = Phase | Cycle;

export interface Metric {
  entry: MetricEntry;
  /** A `count` has a rule; every other kind has a term. */
  subject: { term: Term } | { rule: Rule };
  among?: Term;
  at?: number;
  when?: Term;
  by?: Term;
}

export interface CohortPlan {
  name: string;
  about?: string;
  each?: { family: string; values: { name: string; value: number | string }[] };
  entries: Entry[];
  casting?: Pattern;
  replacements: Replacement[];
}

export interface Program {
  scenario: Scenario;
  params: Param[];
  states: State[];
  fates: string[];
  replacements: Replacement[];
  hooks: Record<'start' | 'tickStart' | 'tickEnd', Body[]>;
  cohorts: CohortPlan[];
  regime: Stage[];
  metrics: Metric[];
  expectations: Expectation[];
  assumptions: { name: string; about?: string }[];
  /** Params that were worked into the program's shape, such as an `every`, and so appear in no term. */
  shapingParams: Set<Param>;
}
