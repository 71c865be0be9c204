// A scenario and its books, with every name resolved and every type checked.
import type { Described, MetricEntry, Scenario } from '../format/document.js';
import type { Problem } from '../format/problems.js';
import type { Span } from '../format/source.js';
import type { Arithmetic, Comparison } from './arithmetic.js';
import type { Deck, RandomExpression, RollTable } from './random.js';
import type { Condition, ConditionExpression } from './conditions.js';

export interface Kind {
  name: string;
  members: string[];
  /** For each member that a spreadsheet named, the name as it was typed. */
  labels?: (string | undefined)[];
  table?: () => RollTable;
  deck?: () => Deck;
}

/** `dice` and `pool` are for arguments and locals; `nothing` is what a rule with no result gives. */
export type Type = 'number' | 'flag' | 'percentage' | 'dice' | 'pool' | 'character' | 'nothing' | Kind;

/** What `per`, `for` and `pick` range over. */
export interface Domain {
  type: Type;
  low: number;
  size: number;
  /** The params that its ends were worked out from. */
  shapedBy?: Set<Param>;
}

export interface Declared extends Described {
  /** The long name. */
  name: string;
  book?: string;
  bundled?: boolean;
  span: Span;
}

export interface Param extends Declared {
  type: Type;
  per: Domain[];
  /** One for each combination of `per`, the last index running fastest. */
  values: TypedExpression[];
  defaults: TypedExpression[];
  min?: number;
  max?: number;
  /** Whether it was set from outside the files, as `--set` does. */
  overridden: boolean;
  /** Whether some character of the run may have another value. Then `values` are only the usual ones. */
  differs: boolean;
  /** Whether the cohort's value is the foes' too. Where nothing was said, it is if only foes read the param. */
  shared?: boolean;
  /** The param with the cohort's value, which is a constant even if this one differs between characters. */
  ofCohort: () => Param;
  /** For a column of a spreadsheet: what is wrong with the cells of these rows, which hold 0 meanwhile. */
  badCells?: Map<string, Problem[]>;
}

export interface State extends Declared {
  type: Type;
  per: Domain[];
  starts: TypedExpression[];
  /** One for the whole party. */
  shared: boolean;
  /** A trace does not tell its values. */
  hidden?: boolean;
  bounds: () => { min?: TypedExpression; max?: TypedExpression };
}

export interface Local {
  name: string;
  type: Type;
  /** Whether any code changes it after it is made. */
  assigned: boolean;
  /** How many times code names it. */
  uses: number;
  /** For a pool, those of its uses that only count faces. */
  counts: ExpressionOf<'count'>[];
  /** A loop's variable cannot be changed. */
  fixed?: boolean;
}

export interface Body {
  statements: TypedStatement[];
  /** Of its whole text. */
  span?: Span;
  /** Its long name, if it is assumed. */
  assumed?: string;
}

export interface Rule extends Declared {
  args: { local: Local; default?: TypedExpression }[];
  returns: Type;
  body: Body;
}

export interface Match<T> {
  subject: TypedExpression;
  /** The last arm takes whatever the others do not. */
  arms: { ranges: [number, number][]; text: string; body: T }[];
  /** The params that the arms' ranges were worked out from. */
  shapedBy?: Set<Param>;
}

/** `party`, `foes` and so on, or the characters of one entry. */
export type Group = { is: (typeof GROUPS)[number] } | { is: 'entry'; name: string };
export const GROUPS = ['party', 'foes', 'everyone', 'allies', 'enemies'] as const;

/** The head of a `for`, a `pick`, or a formula such as `sum(... for ...)`. */
export interface Iteration {
  local: Local;
  /** A `range` has ends that are worked out as it runs. */
  over:
    | { is: 'range'; low: TypedExpression; high: TypedExpression }
    | { is: 'domain'; domain: Domain }
    | { is: 'group'; group: Group };
  condition?: TypedExpression;
  by?: { highest: boolean; key: TypedExpression };
}

export const AGGREGATES = ['any', 'all', 'count', 'sum', 'min', 'max'] as const;

/** What belongs to a character: to the one that `of` gives, or else to the one who acts. */
export type Attribute = { of?: TypedExpression } & (
  | { is: 'param'; param: Param; indexes: TypedExpression[] }
  | { is: 'state'; state: State; indexes: TypedExpression[] }
  | { is: 'fate'; fate: number }
  | { is: 'ended' }
  | { is: 'place' }
  /** `given` is in the order written. */
  | { is: 'call'; rule: Rule; given: { local: Local; value: TypedExpression }[]; original: boolean }
  | { is: 'hooks'; event: string }
  /** `foe` is a member of the kind `foe`. */
  | { is: 'summon'; foe: TypedExpression; count: TypedExpression }
  | { is: 'dismiss' }
  | ConditionExpression
);

/** An expression. */
export type TypedExpression = { type: Type; span: Span } & (
  | { is: 'constant'; value: number }
  | { is: 'local'; local: Local }
  | Attribute
  | { is: 'me' }
  | { is: 'member'; name: string }
  | { is: 'time' }
  /** `values[index]`. With `isOpen` the index is an input, and lowering must allow for any of the values. */
  | { is: 'lookup'; values: number[]; index: TypedExpression; isOpen?: true }
  | { is: 'arithmetic'; op: Arithmetic; left: TypedExpression; right: TypedExpression }
  | { is: 'compare'; operands: TypedExpression[]; operators: Comparison[] }
  | { is: 'and' | 'or'; left: TypedExpression; right: TypedExpression }
  | { is: 'not' | 'abs'; value: TypedExpression }
  | { is: 'choose'; condition: TypedExpression; yes: TypedExpression; no: TypedExpression }
  | ({ is: 'match' } & Match<TypedExpression>)
  | ({ is: 'aggregate'; op: (typeof AGGREGATES)[number]; value: TypedExpression } & Iteration)
  | RandomExpression
);

export type ExpressionOf<Is extends TypedExpression['is']> = TypedExpression & { is: Is };

/** A statement. */
export type TypedStatement = { span: Span } & (
  | { is: 'let'; local: Local; value: TypedExpression }
  | { is: 'assign'; target: ExpressionOf<'local' | 'state'>; op?: '+' | '-'; value: TypedExpression }
  | { is: 'if'; arms: { condition: TypedExpression; body: TypedStatement[] }[]; otherwise: TypedStatement[] }
  | { is: 'repeat' | 'while'; head: TypedExpression; body: TypedStatement[] }
  | ({ is: 'for' | 'pick'; body: TypedStatement[] } & Iteration)
  | ({ is: 'match' } & Match<TypedStatement[]>)
  | { is: 'break' }
  | { is: 'return'; value?: TypedExpression }
  | { is: 'end'; fate: number }
  | { is: 'do'; value: TypedExpression }
);

export interface Replacement {
  rule: Rule;
  body: Body;
}

/** The hooks of one event, in load order. */
export interface Hooks {
  once: Body[];
  each: Body[];
}

/** The foes that a phase or an exposure brings, as listed. */
export interface Against {
  span: Span;
  foes: Arrival[];
}

export interface Arrival {
  /** A member of the kind `foe`. */
  foe: TypedExpression;
  count: TypedExpression;
}

export interface Action {
  if?: TypedExpression;
  chance?: TypedExpression;
  do: Body;
}

export interface CastingPattern {
  name: string;
  times?: TypedExpression;
  priority: Action[];
}

export interface Exposure extends Action {
  name?: string;
  every?: number;
  at: number[];
  /** Those of its `every` and `at` that wait for a tick that the phase never reaches. */
  tooLate: { span: Span; tick: number; longest: number }[];
  times?: TypedExpression;
  /** Absent where nothing was said, which means the party. */
  who?: Group | 'once';
  against?: Against;
}

export interface Phase {
  is: 'phase';
  name: string;
  span: Span;
  for?: TypedExpression;
  until?: TypedExpression;
  exposures: Exposure[];
  against?: Against;
  casting?: CastingPattern | 'none';
}

export interface Cycle {
  is: 'cycle';
  span: Span;
  repeat?: TypedExpression;
  for?: TypedExpression;
  until?: TypedExpression;
  stages: RegimeStage[];
}

export type RegimeStage = Phase | Cycle;

export interface Metric {
  entry: MetricEntry;
  /** A `count` has a rule; every other kind has a term. */
  subject: { expression: TypedExpression } | { rule: Rule };
  over?: TypedExpression;
  among?: TypedExpression;
  at?: number;
  /** In place of `at`: the start or end of a phase or a named exposure. */
  moment?: { edge: 'start' | 'end'; name: string };
  when?: TypedExpression;
  given?: TypedExpression;
  by?: TypedExpression;
  /** Whether `by` is read when the run ends, and not at its start. */
  byAtEnd: boolean;
}

export interface Program {
  scenario: Scenario;
  params: Param[];
  states: State[];
  decks: Deck[];
  /** Of every book, in the order of the kind `condition`. */
  conditions: Condition[];
  fates: string[];
  replacements: Replacement[];
  /** By event, in lower case. */
  hooks: Map<string, Hooks>;
  /** How many times the day hooks run within a tick of another clock. */
  days: number;
  regime: RegimeStage[];
  metrics: Metric[];
  assumptions: { name: string; about?: string }[];
  /** Params that were worked into the program's shape, such as an `every`, and so appear in no term. */
  shapingParams: Set<Param>;
  /** The state that holds who summoned a character, if any code reads it. */
  summoner?: State;
  /** The members and foes that code names as groups, as `for g in goblin` does. */
  namedGroups: Set<string>;
}
