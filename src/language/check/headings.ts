// Which state or param each column of a spreadsheet of characters gives a value to.
import { longName, type Book, type Scenario, type SheetEntry } from '../../format/document.js';
import { didYouMean, refuse } from '../../format/problems.js';
import { nameOf } from '../../format/sheets/names.js';
import { requestText } from '../../format/sheets/request.js';
import type { Column, Spreadsheet } from '../../format/sheets/sheet.js';
import type { Text } from '../../format/source.js';
import { shown } from '../../format/yaml-errors.js';
import { asCode } from './cells.js';
import type { Declaration } from './names.js';
import type { Scope } from './scope.js';

/** The key that gives a sheet all of a foe's entries. */
export const LIKE = 'like';
/** The key that says how many of a foe can be summoned at once. */
export const MOST = 'most';

/** A state or a param, or one place of it, that a heading may mean. */
interface HeadingMatch {
  /** As a cohort's entry would name it. */
  target: string;
  /** Its long name, and its index. */
  identity: string;
  book: Book;
  isAlso: boolean;
}

/** The keys that an entry takes beside state and params. */
function ownKeysOf({ use }: Spreadsheet): string[] {
  return ['label', 'about', 'casting', LIKE, ...(use === 'members' ? ['count'] : [])];
}

function settableCalled({ names, book }: Scope, spelling: string, { span }: Text): Declaration | undefined {
  const name = { is: 'name' as const, path: spelling.replace(/ ?\[.*\]$/, '').split('.'), span };
  // A heading such as `Type` is not meant for a column of a bundled book's table or list.
  const isMeant = (found: Declaration): boolean =>
    found.is === 'param' && !(found.book.bundled && found.short.includes('.') && name.path.length === 1);
  return names.find(book, name, ({ is }) => is === 'state') ?? names.find(book, name, isMeant);
}

function spelled(scope: Scope, target: string, at: Text): HeadingMatch | undefined {
  const found = settableCalled(scope, target, at);
  const index = /\[.*\]$/.exec(target)?.[0] ?? '';
  return (
    found && { target, identity: longName(found.book, found.short) + index, book: found.book, isAlso: false }
  );
}

/** By the name made from each heading that they list under `also`. */
function otherNamesIn(books: Book[]): Map<string, HeadingMatch[]> {
  const candidates = new Map<string, HeadingMatch[]>();
  for (const book of books) {
    const named = [...book.state, ...book.params].map(({ name, also }) => ({ short: name.text, also }));
    const columns = book.lists.flatMap((list) =>
      list.columns.map(({ name, also }) => ({ short: `${list.name.text}.${name.text}`, also })),
    );
    for (const { short, also = [] } of [...named, ...columns]) {
      const identity = longName(book, short.normalize());
      for (const heading of new Set(also.map(({ text }) => nameOf(text))))
        candidates.set(heading, [
          ...(candidates.get(heading) ?? []),
          { target: identity, identity, book, isAlso: true },
        ]);
    }
  }
  return candidates;
}

/** The user's own files come before the bundled books, a book before those that it uses, and within a book `also` comes first. */
function outranks({ names }: Scope, one: HeadingMatch, other: HeadingMatch): boolean {
  if (one.book.bundled !== other.book.bundled) return other.book.bundled;
  return one.book === other.book ? one.isAlso && !other.isAlso : names.usedBy(one.book).includes(other.book);
}

/** What a heading means, and then what it means if another column is that already. */
function candidatesFor(scope: Scope, { key }: Column, others: Map<string, HeadingMatch[]>): HeadingMatch[] {
  // A heading such as `damage[str]` or `midnight.taint` may also be taken as it was typed.
  const exact = spelled(scope, key.text, key) ?? spelled(scope, key.label!.toLowerCase(), key);
  // Whoever types `to_hit` has read the book.
  if (exact && key.label === exact.target && exact.target.includes('_')) return [exact];
  const all = [
    ...(others.get(key.text) ?? []).filter(({ identity }) => identity !== exact?.identity),
    ...(exact ? [exact] : []),
  ];
  const [best, rival] = all.filter((one) => !all.some((other) => outranks(scope, other, one)));
  if (rival)
    refuse(
      `The column ${shown(key.label!)} could be \`${best.identity}\` or \`${rival.identity}\`.`,
      key.span,
      `Say which, beside \`from\`: \`columns: { ${key.label}: ${best.identity} }\`.`,
    );
  return !best ? [] : exact && exact !== best ? [best, exact] : [best];
}

/** A name that is the heading's initials, its beginning, or near it in spelling. */
function guessFor({ key: { text } }: Column, free: string[]): string | undefined {
  const words = text.split('_');
  const initials = words.length > 1 && words.map((word) => word[0]).join('');
  const near =
    text.length > 4 ? free.find((name) => didYouMean(text, [name]) && name[0] === text[0]) : undefined;
  const begun = free.filter(
    (name) =>
      words.length === 1 && name.length >= 3 && text.length > name.length + 2 && text.startsWith(name),
  );
  return free.find((name) => name === initials || name === words.toReversed().join('_')) ?? near ?? begun[0];
}

function refuseUnknown(scope: Scope, sheet: Spreadsheet, unknown: Column[], taken: Set<string>): void {
  const { names, book, checker } = scope;
  const free = [book, ...names.usedBy(book)]
    .flatMap((each) => names.declaredIn(each))
    .filter(
      (each) => (each.is === 'state' || each.is === 'param') && !taken.has(longName(each.book, each.short)),
    )
    .map(({ short }) => short);
  const hasCount = sheet.columns.some(({ key }) => key.text === 'count');
  const guesses = new Map<string, string>();
  for (const column of unknown) {
    const isCount =
      sheet.use === 'members' && !hasCount && /^(qty|quantity|number|copies)$/.test(column.key.text);
    const guess = isCount ? 'count' : guessFor(column, free);
    if (guess && ![...guesses.values()].includes(guess)) guesses.set(column.heading.text, guess);
  }
  const headings = [...new Set(unknown.map(({ heading }) => heading.text))];
  const block = requestText(
    sheet.request,
    [...guesses],
    headings.filter((heading) => !guesses.has(heading)),
  );
  checker.problems.error(
    headings.length === 1
      ? `The column ${shown(headings[0])} holds figures, and is not a state or a param.`
      : `These columns hold figures, and are not state or params: ${headings.map(shown).join(', ')}.`,
    sheet.reference.span,
    `Say what each is under \`columns\`, or ignore it. ${guesses.size > 0 ? 'This is our best guess' : 'This ignores them'}, to stand in the path's place: \`${block}\``,
  );
}

function resolveSheet(scope: Scope, sheet: Spreadsheet, others: Map<string, HeadingMatch[]>): void {
  const { problems, headings } = scope.checker;
  const columns = sheet.columns.filter(({ key, isName, isIgnored }) => key.text && !isName && !isIgnored);
  /** The column that gives each state or param. */
  const taken = new Map<string, Column>();
  const ownKeys = ownKeysOf(sheet);
  for (const column of columns.filter(({ key, isMapped }) => isMapped || ownKeys.includes(key.text))) {
    headings.set(column.key, column.key);
    const identity = problems.attempt(() => spelled(scope, column.key.text, column.key))?.identity;
    if (identity) taken.set(identity, column);
  }
  const rest = problems.attemptEach(
    columns.filter(({ key }) => !headings.has(key)),
    (column) => ({
      column,
      candidates: candidatesFor(scope, column, others),
    }),
  );
  // Those with one meaning choose first, so `HP` is `hp` beside `Max HP`, and `max_hp` without it.
  const unknown: Column[] = [];
  for (const { column, candidates } of rest.toSorted((a, b) => a.candidates.length - b.candidates.length)) {
    const meant = candidates.find(({ identity }) => !taken.has(identity));
    const rival = candidates.length > 0 ? taken.get(candidates[0].identity) : undefined;
    if (meant && !(rival?.isMapped && meant !== candidates[0])) {
      taken.set(meant.identity, column);
      headings.set(column.key, { ...column.key, text: meant.target });
    } else if (rival && !rival.isMapped) {
      const message = `The columns ${shown(rival.heading.text)} and ${shown(column.heading.text)} are both \`${candidates[0].target}\`.`;
      const hint =
        rival.key.text === column.key.text
          ? 'Rename one.'
          : `Ignore one: \`${requestText(sheet.request, [], [column.heading.text])}\``;
      problems.error(message, column.key.span, hint);
    } else if (column.hasFigures && !rival && !sheet.request.ignoresRest) unknown.push(column);
  }
  if (unknown.length > 0)
    refuseUnknown(
      scope,
      sheet,
      unknown.sort((a, b) => a.index - b.index),
      new Set(taken.keys()),
    );
}

/** Fills the checker's `headings`. A column of figures must be something, or be ignored. */
export function resolveHeadings(scope: Scope, { spreadsheets, books }: Scenario): void {
  const sheets = spreadsheets.filter(({ use }) => use !== 'rows' && use !== 'cards');
  const others = otherNamesIn(sheets.length > 0 ? books : []);
  for (const sheet of sheets) resolveSheet(scope, sheet, others);
}

/** The entries, with a spreadsheet's headings and cells as YAML would have them, less the columns that name nothing. */
export function knownEntries(scope: Scope, { entries }: SheetEntry): SheetEntry['entries'] {
  return entries.flatMap((entry) => {
    const target = entry.target.label === undefined ? entry.target : scope.checker.headings.get(entry.target);
    const { value } = entry;
    if (!target) return [];
    return {
      ...entry,
      target,
      value: value.form === 'one' ? { ...value, code: asCode(scope, value.code) } : value,
    };
  });
}
