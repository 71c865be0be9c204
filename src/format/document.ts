// What the files say, with every shorthand expanded. Code is still text here: language/ reads it.
// Lists keep the order written. A YAML number or flag arrives as the text that was typed.
import type { Problem } from './problems.js';
import type { Spreadsheet } from './sheets/sheet.js';
import type { Source, Span, Text } from './source.js';

export interface Described {
  about?: string;
  assumed: boolean;
}

/** One expression, or for something with `per`, one for each member in order or by name. */
export type Value =
  | { form: 'one'; code: Text; span: Span }
  | { form: 'list'; items: Value[]; span: Span }
  /** Where it sets a param, members that it leaves out keep their values, or with `othersAreDefaults` lose them. */
  | { form: 'map'; entries: { key: Text; value: Value }[]; span: Span; othersAreDefaults?: true };

export interface ParamEntry extends Described {
  name: Text;
  /** Each is a kind's name or a range. */
  per: Text[];
  value: Value;
  min?: Text;
  max?: Text;
  /** Whether a cohort's own value reaches its foes. Absent where nothing was said. */
  shared?: boolean;
  /** Other headings that it has in spreadsheets. */
  also?: Text[];
}

/** A new value for a param. The target may be a long name, and may have an index: `chi_magic.cost[2]`. */
export interface Setting {
  target: Text;
  value: Value;
}

export interface KindEntry extends Described {
  /** A long name adds members to another book's kind. */
  name: Text;
  members: Text[];
}

/** `96+` has a `high` of Infinity, and `00` is 100. */
export interface RollRange {
  low: number;
  high: number;
  span: Span;
}

/** A row of a table, or a card of a deck. */
export interface RowEntry {
  name: Text;
  /** Only where the table has a `roll`. */
  ranges: RollRange[];
  /** Its weight, or how many of the card there are. */
  share?: Text;
}

/** What tables and decks have in common. */
export interface RowsEntry extends Described {
  name: Text;
  rows: RowEntry[];
  isSpreadsheet?: true;
  /** Each has a place for every row. */
  columns: { name: Text; cells: (Text | undefined)[] }[];
}

export interface TableEntry extends RowsEntry {
  roll?: Text;
  /** Why it cannot be rolled on. Its columns can still be read. */
  unrollable?: Problem;
}

export interface DeckEntry extends RowsEntry {
  shared: boolean;
}

/** As a param, it is how many rows a character has. */
export interface ListEntry extends ParamEntry {
  most: number;
  /** Each has a value for every row. */
  columns: ParamEntry[];
  /** The names that anyone gives a row. */
  rowNames: Map<string, Text>;
}

export interface StateEntry extends Described {
  /** A long name gives another book's state a new start. */
  name: Text;
  per: Text[];
  /** 0 when absent. */
  start?: Value;
  min?: Text;
  max?: Text;
  /** One for the whole party. */
  shared: boolean;
  /** Other headings that it has in spreadsheets. */
  also?: Text[];
}

export interface RuleEntry extends Described {
  /** The signature under `rules`, the rule's name under `replace`, the event under `on`. */
  key: Text;
  body: Text;
  /** For a rule that says whether another of its file can be chosen: that one's name. */
  offers?: Text;
}

/** The name that its key begins with. */
export function ruleName({ key }: { key: Text }): string {
  return key.text.split('(')[0].trim().normalize();
}

export interface HookEntry extends RuleEntry {
  /** It runs one time, as nobody. */
  once: boolean;
}

export interface ConditionEntry extends Described {
  name: Text;
  lasts?: Text;
  counting?: Text;
  stacks?: Text;
  while?: Text;
  on: RuleEntry[];
}

export interface Book {
  /** Absent for the scenario. */
  name?: string;
  source: Source;
  bundled: boolean;
  title?: string;
  about?: string;
  /** The books named in its own `use`. */
  uses: { book: Book; span: Span }[];
  /** The books that cannot be used beside it. */
  notWith: Text[];
  params: ParamEntry[];
  set: Setting[];
  kinds: KindEntry[];
  tables: TableEntry[];
  decks: DeckEntry[];
  lists: ListEntry[];
  state: StateEntry[];
  fates: Text[];
  events: Text[];
  conditions: ConditionEntry[];
  rules: RuleEntry[];
  replace: RuleEntry[];
  on: HookEntry[];
  foes: SheetEntry[];
}

/** What a cohort, a member and a foe all take. */
export interface SheetEntry {
  name: Text;
  about?: string;
  /** Values for state and params. */
  entries: (Setting & { always: boolean })[];
  /** Settings such as `ogre.max_hp=60`, less the owner's name. They come after the entries. No file has them. */
  changes?: Setting[];
  /** The parts of a stat block that the entries leave out. */
  notModelled?: string[];
  casting?: Text;
  replace: RuleEntry[];
}

export interface FoeEntry extends SheetEntry {
  book: Book;
  /** Another book's foe of the same name, whose place it takes. */
  replaces?: FoeEntry;
}

export interface MemberEntry extends SheetEntry {
  count?: Text;
}

export interface CohortEntry extends SheetEntry {
  /** Each of `values` is one value or a range. */
  each: { target: Text; values: Text[] }[];
  /** Only a party has them. */
  members?: MemberEntry[];
}

export interface AgainstEntry {
  span: Span;
  /** `foe` is a foe's name, or a formula that gives one. */
  foes: { foe: Text; count: Text }[];
}

/** A line of a casting pattern's `priority`. */
export interface ActionEntry {
  if?: Text;
  chance?: Text;
  do: Text;
}

export interface ExposureEntry extends ActionEntry {
  name?: string;
  every?: Text;
  at: Text[];
  times?: Text;
  /** Whether `do` was written as `once`. */
  once: boolean;
  who?: Text;
  against?: AgainstEntry;
}

/** Has `for`, `until` or both. */
export interface PhaseEntry {
  form: 'phase';
  span: Span;
  name?: string;
  for?: Text;
  until?: Text;
  exposure: ExposureEntry[];
  against?: AgainstEntry;
  casting?: Text;
}

/** Has at least one of `repeat`, `for` and `until`, and ends with whichever comes first. */
export interface CycleEntry {
  form: 'cycle';
  span: Span;
  repeat?: Text;
  for?: Text;
  until?: Text;
  phases: (PhaseEntry | CycleEntry)[];
}

export interface CastingEntry {
  name: Text;
  times?: Text;
  priority: ActionEntry[];
}

export type MetricKind = 'chance' | 'value' | 'peak' | 'lowest' | 'first' | 'ticks' | 'count';

/** For one of the metrics that a single entry stands for, such as `mood[calm]` or `damage[str]`. */
export interface MetricFamily {
  name: string;
  /** What is between the brackets, and that as a spreadsheet had it. */
  place: string;
  label?: string;
  /** Whether they are the shares that end with each member of a kind, and so come to 1. */
  isShares: boolean;
  /** For shares: the formula that gives the member. */
  code?: string;
}

export interface MetricEntry {
  family?: MetricFamily;
  name: Text;
  about?: string;
  kind: MetricKind;
  code: Text;
  /** Makes it a ratio: the total of the metric over the total of this. */
  over?: Text;
  among?: Text;
  at?: Text;
  when?: Text;
  given?: Text;
  by?: Text;
  /** `watch: always`. */
  watched: boolean;
  /** How far it may drift from its baseline, in its own unit: `2%` is 0.02. */
  tolerance?: number;
}

export interface Scenario {
  /** In load order, the scenario's own file last. */
  books: Book[];
  /** The file's name without its folder or ending. */
  name: string;
  characters: number;
  seed: string;
  clock: string;
  /** How many days pass in a tick, if the file says. */
  days?: Text;
  /** Set where only the books are wanted, as for a dice formula. Then what a run would leave idle is not refused. */
  booksOnly?: true;
  /** Set by `compare --without`: the long name of a rule that does nothing; with `member`, only if that is its first argument. */
  without?: { rule: string; gates: string[]; member?: number };
  /** Never empty: the default is one cohort, `all`. */
  population: CohortEntry[];
  /** Those of its rulebooks too. */
  foes: FoeEntry[];
  regime: (PhaseEntry | CycleEntry)[];
  casting: CastingEntry[];
  metrics: MetricEntry[];
  expect: Text[];
  variants: { name: Text; settings: Setting[] }[];
  /** Each time that one is named, and where. */
  spreadsheets: Spreadsheet[];
  /** What was found as the files were read. */
  warnings: Problem[];
}

/** `midnight.taint`. What the scenario itself declares has only its short name. */
export function longName(book: Book, short: string): string {
  return book.name === undefined ? short : `${book.name}.${short}`;
}
