// What some code can read and do, through every rule that it calls, whatever the params and dice turn out to be.
import type { Participants, Sheet } from './cohort.js';
import { AS_ITSELF, FootprintSearch } from './footprint-search.js';
import type { Attribute, Body, Param, TypedExpression } from './program.js';
import type { TypedNode } from './walk.js';

export type Trait =
  /** It depends on who acts: their state, fate, side, or a param or rule that differs between members. */
  | 'actor'
  /** It reads another character, or shared state. */
  | 'others'
  /** It goes through a group that can hold foes. */
  | 'foes'
  | 'time'
  | 'rolls'
  | 'writes'
  | 'writes shared'
  | 'ends'
  | 'ends others'
  /** It looks inside dice, and so must know which they are before it is inlined. */
  | 'opens dice'
  /** It reads a param or calls a rule that some character has their own version of. */
  | 'varies';

export interface Footprint {
  traits: ReadonlySet<Trait>;
  /** The members that it names as single characters. */
  members: Set<string>;
  /** Those that it reads as whoever it runs as. */
  params: Set<Param>;
  /** The groups that it goes through which hold only foes: for each, the names of those who can be in it. */
  foeGroups: string[][];
}

export function hasAny({ traits }: Footprint, ...wanted: Trait[]): boolean {
  return wanted.some((trait) => traits.has(trait));
}

const EFFECTS: Trait[] = ['rolls', 'writes', 'ends', 'ends others'];

type Question = 'code' | 'call' | 'effects';

/** By cast, and by the code or the rule. Lowering asks the same questions at every inlined call. */
const answers = new WeakMap<
  Participants,
  WeakMap<object, { question: Question; sheets: Sheet[]; answer: Footprint }[]>
>();

function once(
  plan: Participants,
  question: Question,
  about: object,
  sheets: Sheet[],
  search: () => Footprint,
): Footprint {
  const ofCast = answers.get(plan) ?? answers.set(plan, new WeakMap()).get(plan)!;
  const known = ofCast.get(about) ?? ofCast.set(about, []).get(about)!;
  const isSame = (others: Sheet[]): boolean =>
    others.length === sheets.length && others.every((sheet, at) => sheet === sheets[at]);
  const same = known.find((each) => each.question === question && isSame(each.sheets));
  return (same ?? known[known.push({ question, sheets, answer: search() }) - 1]).answer;
}

/** `code` is any part of a checked program, run as any of `sheets`. `within` is the body that it stands in. */
export function footprintOf(plan: Participants, sheets: Sheet[], code: object, within?: Body): Footprint {
  const search = (): Footprint => new FootprintSearch(plan, sheets).visit(code, AS_ITSELF, within).found;
  return within ? search() : once(plan, 'code', code, sheets, search);
}

/** Every node that some code can lead to, short of the keys of conditions. */
export function nodesReached(plan: Participants, sheets: Sheet[], code: object): TypedNode[] {
  const reached = new Set<TypedNode>();
  new FootprintSearch(plan, sheets, { reached }).visit(code, AS_ITSELF);
  return [...reached];
}

type Call = TypedExpression & Attribute;

/** Calls with the same key have the same footprint. */
function keyOf(call: Call): object {
  return call.is === 'call' && !call.original && !call.rule.args.some((each) => each.default)
    ? call.rule
    : call;
}

/** Of the rule or hooks that are called, without the arguments, which the caller works out. */
export function footprintOfCall(plan: Participants, sheets: Sheet[], call: Call): Footprint {
  const search = (): Footprint => new FootprintSearch(plan, sheets).enter(call).found;
  return once(plan, 'call', keyOf(call), sheets, search);
}

/** Whether a call can neither roll, nor change anything, nor end anyone. */
export function onlyLooks(plan: Participants, sheet: Sheet, call: Call): boolean {
  const search = (): Footprint => new FootprintSearch(plan, [sheet], { stopsAt: EFFECTS }).enter(call).found;
  return !hasAny(once(plan, 'effects', keyOf(call), [sheet], search), ...EFFECTS);
}
