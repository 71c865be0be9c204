import type { Scenario } from '../format/document.js';
import type { Problem } from '../format/problems.js';
import type { Span } from '../format/source.js';
import type { CheckedScenario, NotModelled } from '../language/cohort.js';
import type { Expectation, Referent } from '../language/expectations.js';
import type { LocalMetric, MemberKey } from '../language/keys.js';
import type { Decided, DecisionModel } from './best-play.js';
import type { Model } from './model.js';
import type { Checked } from '../language/check/scenario.js';
import type { TacticsModel } from './tactics/lowering.js';
import type { Decidable, DecidedPattern } from './tactics/plan.js';

/**
 * - `sample`: optimised, with every draw and fault kept.
 * - `exact`: the same odds, less whatever no metric or fault can see. Its draws differ, so it cannot sample.
 * - `story`: the same draws as `sample`, not optimised, with notes for a trace.
 * - `ledger`: a story that notes every call, even one in which nothing happens.
 * - `exact ledger`: the same odds, with those notes. It is not optimised.
 * - `plain`: `sample` before it is optimised, to test the passes against.
 */
export type Purpose = 'sample' | 'exact' | 'story' | 'ledger' | 'exact ledger' | 'plain';

/** In a model for `influence`, each value is marked with the params that it comes from. */
export type LoweredFor = 'sample' | 'exact' | 'influence';

export interface Cohort {
  /** `fighter`, or for one of an `each` family, `pc[3]` or `pc[3,12]`. */
  name: string;
  about?: string;
  each?: { family: string; values: { name: string; value: number | string }[] };
  /** Only a party has them: `cleric`, `porter[1]`. */
  members?: { key: MemberKey; about?: string }[];
  /** What an expectation or a study can name, its members' too. */
  metrics: Referent[];
  /** What the stat blocks of its members and foes have, and the rules leave out. */
  notModelled: NotModelled[];
  /** Built at the first call. */
  model(purpose: Purpose): Model;
  /** Not optimised. Nothing for `influence`, if that would be too large. */
  lowered(purpose: LoweredFor): Model | undefined;
  /** The names of all that lowering drew on, which include the `influences`. */
  sources(): string[];
  /** The most ticks in a run, and the statements of one before they are optimised. */
  extent: { ticks: number; statements: number; hasFoes: boolean };
  /** The long names of the params, entries of lists and assumed things that these metrics or fates can depend on, or any. */
  influences(metrics?: LocalMetric[]): Set<string>;
  /** With some rules handed to a player. */
  withDecisions(decided: Decided[]): DecisionModel;
  /** With some rules played by priority lists of at most so many rows, and some patterns by settings. */
  withTactics(decided: Decided[], patterns: DecidedPattern[], rows: number): TacticsModel;
  /** What could be handed to a player. */
  decidable(): Decidable;
}

export interface DescribedParam {
  /** What `--set` takes: `vale_dc`, `midnight.withdrawal_kills`. */
  name: string;
  /** For an entry of a cohort, a member or a foe, such as `ogre.max_hp`. Its `default` is what the files give them. */
  isFigure?: true;
  /** Absent for the scenario's own. */
  book?: string;
  /** Whether that book comes with attrition. */
  bundled?: boolean;
  about?: string;
  assumed: boolean;
  /** `formula` rolls dice; `list` has `per`. */
  type: 'number' | 'flag' | 'percentage' | 'member' | 'formula' | 'list';
  /** The value in force and the declared one, as `--set` takes them: `12`, `30%`, `1d6`, `[7, 14]`. */
  value: string;
  default: string;
  /** For a percentage, 30 is 30%. */
  min?: number;
  max?: number;
  members?: string[];
  /** For a list, the names of the entries along each index. */
  per?: string[][];
}

export interface Assumption {
  name: string;
  about?: string;
}

/** A place where a rule can fail as it runs. */
export interface FaultSite {
  message: string;
  span: Span;
}

/** A scenario that has passed every check, with its params settled. */
export interface CompiledScenario {
  scenario: Scenario;
  title: string;
  about?: string;
  cohorts: Cohort[];
  /** The figures that are set, then the scenario's own params, then the books'. */
  params: DescribedParam[];
  /** Every assumed param, state, table and rule; `influences` says which matter. */
  assumptions: Assumption[];
  expectations: Expectation[];
  /** A study should not read this of each point: one that shares its code with others would be compiled for it. */
  checked: Checked;
  findRule: CheckedScenario['findRule'];
  checkEveryFoe: CheckedScenario['checkEveryFoe'];
  /** Grows as models are built. */
  sites: FaultSite[];
  warnings: Problem[];
}
