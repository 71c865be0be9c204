// Everything that a rulebook can hold, for every book in load order.
import { longName } from '../../format/document.js';
import type {
  Book,
  Described,
  HookEntry,
  ParamEntry,
  Scenario,
  Setting,
  StateEntry,
} from '../../format/document.js';
import { inFigures, LIMITS } from '../../format/limits.js';
import { refuse } from '../../format/problems.js';
import { statesOf } from './decks.js';
import { checkColumn } from './tables.js';
import { resolveHeadings } from './headings.js';
import { checkEvent } from './hooks.js';
import { declareKinds } from './kinds.js';
import { checkProcedure, checkReplacement, checkRule } from './rules.js';
import { checkParam, checkState, type NewStart, type PlacedSetting, type SettingReach } from './values.js';
import type { Declaration, Names } from './names.js';
import { readName, readRuleName, readTarget, readWord } from '../parse/read.js';
import type { Declared, Param, Program } from '../program.js';
import { Scope, type Checker } from './scope.js';
import type { CohortSetting } from './sheets.js';
import type { Name } from '../syntax.js';
import { checkCondition, declareCondition, declareEvent } from './conditions.js';
import { ownersIn } from './figure-names.js';
import { figureSetBy } from './figures.js';

export type Books = Pick<
  Program,
  'params' | 'states' | 'decks' | 'conditions' | 'fates' | 'replacements' | 'hooks' | 'assumptions'
>;

/** Notes something assumed, and gives the name by which results will call it. */
export function noteAssumed(
  { assumptions }: Books,
  name: string,
  { assumed, about }: Described,
): string | undefined {
  if (!assumed) return undefined;
  if (!assumptions.some((known) => known.name === name)) assumptions.push({ name, about });
  return name;
}

/** Of several books that give one state a new start, the last holds. */
function noteNewStart(names: Names, book: Book, entry: StateEntry, starts: Map<string, NewStart>): void {
  const state = names.require(book, readName(entry.name), 'state');
  const { start, per, min, max, shared } = entry;
  if (!start || per.length > 0 || min || max || shared)
    refuse("Another book's state can be given a new `start`, and nothing else.", entry.name.span);
  starts.set(longName(state.book, state.short), { book, value: start });
}

function declareBook(
  checker: Checker,
  book: Book,
  books: Books,
  settings: Map<string, PlacedSetting[]>,
  starts: Map<string, NewStart>,
  differing: Set<string>,
): void {
  const { names, problems } = checker;
  const describe = (name: Name, entry: Described): Declared => {
    const long = longName(book, name.path[0]);
    noteAssumed(books, long, entry);
    return {
      name: long,
      book: book.name,
      bundled: book.bundled,
      span: name.span,
      about: entry.about,
      assumed: entry.assumed,
    };
  };
  const each = <T>(entries: T[], declare: (entry: T) => void): void =>
    entries.forEach((entry) => problems.attempt(() => declare(entry)));

  declareKinds(checker, book);
  each([...book.tables, ...book.decks], (table) => {
    noteAssumed(books, longName(book, table.name.text), table);
    for (const column of table.columns) {
      const short = `${table.name.text}.${column.name.text}`.normalize();
      const name = longName(book, short);
      // It joins the params only if something reads or sets it.
      const get = checker.lazily(column.name.span, `The column \`${name}\` depends on itself.`, () => {
        const param = checkColumn(
          checker,
          book,
          table,
          column,
          { name, differs: differing.has(name) },
          settings.get(name) ?? [],
        );
        books.params.push(param);
        return param;
      });
      names.declareColumn(book, short, column.name.span, get);
    }
  });
  const paramAt = (name: Name, entry: ParamEntry): (() => Param) => {
    const declared = describe(name, entry);
    return checker.lazily(name.span, `The param \`${declared.name}\` depends on itself.`, () =>
      checkParam(
        checker,
        book,
        { ...declared, differs: differing.has(declared.name) },
        entry,
        settings.get(declared.name) ?? [],
      ),
    );
  };
  each([...book.params, ...book.lists], (entry) => {
    const name = readWord(entry.name);
    names.declare(book, name, { is: 'param', get: paramAt(name, entry) });
  });
  for (const { name: list, columns } of book.lists) {
    each(columns, (entry) => {
      const word = readWord(entry.name);
      const short = `${list.text}.${word.path[0]}`;
      const check = paramAt({ ...word, path: [short] }, entry);
      const get = checker.lazily(word.span, `The column \`${short}\` depends on itself.`, () => {
        books.params.push(check());
        return check();
      });
      names.declareColumn(book, short, word.span, get);
    });
  }
  each(book.state, (entry) => {
    if (entry.name.text.includes('.')) return noteNewStart(names, book, entry, starts);
    const name = readWord(entry.name);
    const declared = describe(name, entry);
    const get = checker.lazily(name.span, `The start of \`${declared.name}\` depends on itself.`, () =>
      checkState(checker, book, declared, entry, starts.get(declared.name)),
    );
    names.declare(book, name, { is: 'state', get });
  });
  each(book.fates, (text) => {
    const name = readWord(text);
    if (!books.fates.includes(name.path[0])) books.fates.push(name.path[0]);
    names.declare(book, name, { is: 'fate', fate: books.fates.indexOf(name.path[0]) });
  });
  each(book.events, (event) => declareEvent(checker, event));
  each(book.conditions, (entry) => {
    const name = readWord(entry.name);
    declareCondition(checker, book, name, describe(name, entry), books.conditions);
  });
  each(book.rules, (entry) => {
    const name = readRuleName(entry.key);
    const declared = describe(name, entry);
    const circular = `\`${declared.name}\` calls itself, directly or through other rules. Use a loop instead.`;
    const get = checker.lazily(name.span, circular, () => checkRule(checker, book, declared, entry));
    names.declare(book, name, { is: 'rule', get });
  });
}

function checkDeclaration(declaration: Declaration, books: Books): void {
  if (declaration.is === 'param') books.params.push(declaration.get());
  if (declaration.is === 'rule') declaration.get();
  if (declaration.is !== 'state') return;
  const state = declaration.get();
  state.bounds();
  books.states.push(state);
}

function checkHook(checker: Checker, book: Book, hook: HookEntry, books: Books): void {
  const event = checkEvent(checker, hook.key);
  const assumed = noteAssumed(books, longName(book, hook.key.text), hook);
  const hooks = books.hooks.get(event) ?? { once: [], each: [] };
  books.hooks.set(event, hooks);
  hooks[hook.once ? 'once' : 'each'].push(checkProcedure(checker, book, hook.body, assumed));
}

/** What the params are given from outside their own entries. */
export interface ParamChanges {
  overrides: Setting[];
  /** A cohort's own values, which come after the overrides. */
  ofCohort?: Map<CohortSetting, SettingReach>;
  /** The long names of those that some character has their own value for. */
  differing: Set<string>;
  /** Is given each setting of a figure, such as `ogre.max_hp`. */
  setFigure?: (setting: Setting) => void;
}

export function checkBooks(
  checker: Checker,
  scenario: Scenario,
  { overrides, ofCohort = new Map(), differing, setFigure }: ParamChanges,
): Books {
  const { names, problems } = checker;
  const own = scenario.books[scenario.books.length - 1];
  const books: Books = {
    params: [],
    states: [],
    decks: [],
    conditions: [],
    fates: [],
    replacements: [],
    hooks: new Map(),
    assumptions: [],
  };
  for (const { message, span, hint } of scenario.warnings) problems.warn(message, span, hint);
  const settings = new Map<string, PlacedSetting[]>();
  const starts = new Map<string, NewStart>();
  for (const book of scenario.books) declareBook(checker, book, books, settings, starts, differing);

  const wereSet: (() => Param)[] = [];
  const placed: PlacedSetting[] = [
    ...scenario.books.flatMap((book) => book.set.map((each) => ({ ...each, book, override: false }))),
    ...overrides.map((each) => ({ ...each, book: own, override: true })),
    ...[...ofCohort].map(([each, reach]) => ({ ...each, book: each.book ?? own, override: true, reach })),
  ];
  for (const setting of placed) {
    problems.attempt(() => {
      if (
        setFigure &&
        !setting.reach &&
        figureSetBy(new Scope(checker, setting.book), scenario, setting.target)
      )
        return setFigure(setting);
      const hint = ownersIn(scenario).hintFor(setting.target);
      const { book, short, get } = names.require(
        setting.book,
        readTarget(setting.target).name,
        'param',
        hint,
      );
      const name = longName(book, short);
      wereSet.push(get);
      settings.set(name, [...(settings.get(name) ?? []), setting]);
    });
  }

  for (const book of scenario.books) {
    for (const declaration of names.declaredIn(book))
      problems.attempt(() => checkDeclaration(declaration, books));
    for (const entry of book.replace) {
      const assumed = noteAssumed(
        books,
        `${entry.key.text}, as ${book.name ?? 'the scenario'} replaces it`,
        entry,
      );
      problems.attempt(() => books.replacements.push(checkReplacement(checker, book, entry, assumed)));
    }
    for (const hook of book.on) problems.attempt(() => checkHook(checker, book, hook, books));
    problems.attemptEach(book.conditions, (entry) => checkCondition(checker, book, entry));
  }
  problems.attemptEach(names.visibleKinds(own), ({ kind }) => {
    kind.table?.();
    if (kind.deck) books.decks.push(kind.deck());
  });
  books.states.push(...books.decks.flatMap(statesOf));
  problems.attemptEach(wereSet, (get) => get());

  problems.attempt(() => resolveHeadings(new Scope(checker, own), scenario));

  let values = 0;
  const excess = books.states.find((state) => (values += state.starts.length) > LIMITS.stateValues);
  if (excess)
    problems.error(
      `A character can carry ${inFigures(LIMITS.stateValues)} values at most. Shorten the longest \`per\`.`,
      excess.span,
    );
  return books;
}
