// Who is in a run, once checked: a lone character or a party's members, and the foes that they may meet.
import type { Span, Text } from '../format/source.js';
import type { Expectation } from './expectations.js';
import type { MemberKey } from './keys.js';
import type {
  Against,
  Body,
  CastingPattern,
  Local,
  Metric,
  Param,
  Phase,
  Program,
  RegimeStage,
  Replacement,
  Rule,
  State,
  TypedExpression,
  TypedStatement,
} from './program.js';
import type { ConditionPlan } from './conditions.js';
import { constantOf } from './constants.js';

/** A value for one of a state's values. */
export interface Entry {
  state: State;
  offset: number;
  value: TypedExpression;
  always: boolean;
  span: Span;
  /** The entries written with it, in order. It may read only those of them that stand above it. */
  siblings: Entry[];
}

/** The parts of a foe's stat block that its entries leave out. */
export interface NotModelled {
  foe: string;
  parts: string[];
}

/** What sets some characters apart from the rest. */
export interface Sheet {
  entries: Entry[];
  params: Map<Param, TypedExpression[]>;
  replacements: Replacement[];
  casting?: CastingPattern;
  /** What they have before their own entries, if they are `like` a foe. */
  like?: Sheet & { foe: string };
  notModelled?: NotModelled;
  /** For a foe: how many that were summoned can be there at once, if the entry says. */
  most?: TypedExpression;
}

/** A kind of character: a lone cohort, one entry of `members`, or one of `foes`. */
export interface Role extends Sheet {
  /** A lone cohort's name is not an entry. */
  name?: string;
  about?: string;
  span: Span;
  side: 'party' | 'foes';
  /** Only a counted member has one. */
  count?: number;
}

/** Where a foe has no `most`. */
export const USUAL_MOST = 8;

export function mostOf({ most }: Sheet): number {
  return most ? constantOf(most)! : USUAL_MOST;
}

/** A foe whom code can summon onto one side. */
export interface Summoned {
  role: Role;
  side: Role['side'];
}

export interface PlannedMetric {
  metric: Metric;
  forEachMember: boolean;
  /** For each member's count of a rule that no member runs: a call counts for all who have not ended. */
  countsForAll?: boolean;
  /** Whether any of its code can read a foe. */
  seesFoes?: boolean;
  /** The foes that it goes through. It takes no reading until an `against` has listed one of them. */
  awaits?: string[];
  /** The same for its parts that are read when the run ends. */
  awaitsByEnd?: string[];
}

/** Checks a body that sees these locals, as if it stood in the scenario. Undefined if it has an error. */
export type CheckCode = (code: string, locals: Local[]) => TypedStatement[] | undefined;

export interface CohortPlan {
  name: string;
  about?: string;
  each?: { family: string; values: { name: string; value: number | string }[] };
  /** The books and the regime, under this cohort's own params. */
  program: Program;
  isParty: boolean;
  /** For code that runs as nobody. Its entries are those of shared state. */
  common: Sheet;
  members: Role[];
  /** Those whom it can meet. */
  foes: Role[];
  /** Those of them whom its code can summon. */
  summoned: Summoned[];
  /** For each formula that brings foes, those whom it can give. */
  possibleFoes: Map<TypedExpression, Role[]>;
  /** Absent if the run can apply no condition. Its states are among the program's. */
  conditions?: ConditionPlan;
  /** The long names of the params whose usual value nobody in the run has. */
  ownParams: string[];
  /** The names of the figures that are set, such as `ogre.max_hp`, of those who are in its runs. */
  setFigures: string[];
  /** The scenario's metrics, less those that name a member whom this cohort lacks. */
  metrics: PlannedMetric[];
  checkCode: CheckCode;
}

/** Who is in a cohort's runs. */
export type Participants = Pick<
  CohortPlan,
  'program' | 'isParty' | 'common' | 'members' | 'foes' | 'summoned'
>;

export interface CheckedScenario {
  /** With no cohort's own params. */
  program: Program;
  cohorts: CohortPlan[];
  expectations: Expectation[];
  /** The rule that the scenario's own code would mean by a name. */
  findRule(name: Text): Rule;
  /** Checks the foes whom no cohort can meet too. Throws an InputError. */
  checkEveryFoe(): void;
}

/** The code that a run starts from. All else that it runs is called from there, or is the keys of a condition. */
export function rootsOf({ program, common, members, foes }: Participants): object {
  return [
    program.regime,
    [...program.hooks.values()],
    program.states.map(({ starts }) => starts),
    [common, ...members, ...foes].map(({ entries, casting }) => [casting, entries.map(({ value }) => value)]),
  ];
}

/** The characters of a role: `cleric`, or `porter[1]` and `porter[2]`. */
export function membersOf({ name: entry = '', count }: Role): MemberKey[] {
  return count === undefined
    ? [{ entry }]
    : Array.from({ length: count }, (_, index) => ({ entry, number: index + 1 }));
}

/** The rule's own body, then each that replaces it for these characters. */
export function bodiesOf(rule: Rule, { replacements }: Program, sheet: Sheet): Body[] {
  const bodies = [rule.body];
  addBodies(rule, replacements, bodies);
  addBodies(rule, sheet.replacements, bodies);
  return bodies;
}

function addBodies(rule: Rule, replacements: Replacement[], bodies: Body[]): void {
  for (let at = 0; at < replacements.length; at++)
    if (replacements[at].rule === rule) bodies.push(replacements[at].body);
}

export function valuesFor(param: Param, { params }: Sheet): TypedExpression[] {
  return params.get(param) ?? param.values;
}

/** The entries that make some of this state's values `always` formulas. */
export function formulasOf(state: State, { entries }: Sheet): Entry[] {
  return entries.filter((entry) => entry.always && entry.state === state);
}

export function phasesIn(stages: RegimeStage[]): Phase[] {
  return stagesIn(stages).filter((stage) => stage.is === 'phase');
}

/** Every phase and cycle. */
export function stagesIn(stages: RegimeStage[]): RegimeStage[] {
  return stages.flatMap((stage) => (stage.is === 'phase' ? [stage] : [stage, ...stagesIn(stage.stages)]));
}

/** Whether the phase or the exposure of this name brings foes. */
export function isFight(stages: RegimeStage[], name: string): boolean {
  return phasesIn(stages).some((phase) =>
    [phase, ...phase.exposures].some((stage) => stage.name === name && stage.against),
  );
}

/** Every `against` of a regime, in order. */
export function fightsIn(stages: RegimeStage[]): Against[] {
  return phasesIn(stages).flatMap((phase) =>
    [phase, ...phase.exposures].flatMap(({ against }) => against ?? []),
  );
}

/** Those whom an `against` can bring. */
export function foesIn(
  { possibleFoes }: Pick<CohortPlan, 'possibleFoes'>,
  against: Against | undefined,
): Role[] {
  return against?.foes.flatMap(({ foe }) => possibleFoes.get(foe)!) ?? [];
}
