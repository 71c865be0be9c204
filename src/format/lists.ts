// A list lets each character have rows of their own, such as a monster's actions.
// Rows are turned here into values of params, one for each column, so later stages know only params.
import {
  longName,
  type Book,
  type ListEntry,
  type ParamEntry,
  type SheetEntry,
  type Value,
} from './document.js';
import { LIMITS } from './limits.js';
import { didYouMean, refuse, type Problems } from './problems.js';
import type { Span, Text } from './source.js';
import { entriesOf, field, textAt, type MapEntry } from './tree.js';
import { describedBy } from './values.js';
import { shown } from './yaml-errors.js';

/** The column that every list has. Its values are the members of a kind that has the list's name. */
export const NAME_COLUMN = 'name';
/** The name of a row that was given none, or that the character does not have. */
const NO_ROW = 'unnamed';

type SheetSetting = SheetEntry['entries'][number];

const one = (text: string, span: Span): Value => ({ form: 'one', code: { text, span }, span });

export function listOf({ key, value }: MapEntry, paramOf: (entry: MapEntry) => ParamEntry): ListEntry {
  const size = textAt(value, 'most')!;
  const most = Number(size.text);
  if (!Number.isInteger(most) || most < 1 || most > LIMITS.listRows)
    refuse(`\`most\` must be a whole number from 1 to ${LIMITS.listRows}.`, size.span);
  const per = [{ text: `1..${most}`, span: size.span }];
  const columns = entriesOf(field(value, 'columns')).map(paramOf);
  for (const { name, per } of columns) {
    if (name.text === NAME_COLUMN)
      refuse("A list has the column `name` already: it is the row's key.", name.span);
    if (per.length > 0) refuse('A column has one value in each row, so it takes no `per`.', per[0].span);
  }
  const { span } = key;
  const names = {
    name: { text: NAME_COLUMN, span },
    value: one(`${key.text}.${NO_ROW}`, span),
    assumed: false,
  };
  return {
    name: key,
    per: [],
    value: one('0', span),
    min: { text: '0', span },
    max: size,
    ...describedBy(value),
    most,
    columns: [{ ...names, about: "The row's name." }, ...columns].map((column) => ({ ...column, per })),
    rowNames: new Map([[NO_ROW, { text: NO_ROW, span }]]),
  };
}

function requireColumn({ name: list, columns }: ListEntry, { text, span }: Text): void {
  const known = columns.map(({ name }) => name.text).slice(1);
  if (known.includes(text)) return;
  const hint = didYouMean(text, known) ?? `Its columns are ${known.join(', ')}.`;
  refuse(`\`${list.text}\` has no column called ${shown(text)}.`, span, hint);
}

function settingsFor(list: ListEntry, prefix: string, { target, value }: SheetSetting): SheetSetting[] {
  const { span } = target;
  const example = `Write \`${target.text}: { NAME: { ${list.columns.at(1)?.name.text ?? 'COLUMN'}: ... } }\`.`;
  if (value.form !== 'map') refuse(`\`${target.text}\` takes rows, each with a name.`, value.span, example);
  const extra = value.entries.at(list.most);
  if (extra) refuse(`\`${target.text}\` holds at most ${list.most} rows.`, extra.key.span);
  const cells = new Map(list.columns.map(({ name }) => [name.text, [] as typeof value.entries]));
  for (const [index, { key: name, value: row }] of value.entries.entries()) {
    if (row.form !== 'map') refuse('A row is a group of columns.', row.span, example);
    const key = { text: String(index + 1), span: name.span };
    list.rowNames.set(name.text.normalize(), name);
    cells.get(NAME_COLUMN)!.push({ key, value: { form: 'one', code: name, span: name.span } });
    for (const cell of row.entries) {
      requireColumn(list, cell.key);
      cells.get(cell.key.text)!.push({ key, value: cell.value });
    }
  }
  const setting = (text: string, given: Value): SheetSetting => ({
    target: { text, span },
    value: given,
    always: false,
  });
  // Every column is set, so that no cell is left over from the rows of a foe whom they are `like`.
  return [
    setting(prefix, one(String(value.entries.length), span)),
    ...[...cells].map(([column, entries]) =>
      setting(`${prefix}.${column}`, { form: 'map', entries, span, othersAreDefaults: true }),
    ),
  ];
}

/** Rewrites each sheet's entries for a list, and notes the rows' names in the list. */
export function writeOutLists(books: Book[], sheets: SheetEntry[], problems: Problems): void {
  const ownNames = books.flatMap((book) => (book.bundled ? [] : [...book.params, ...book.state]));
  for (const book of books) {
    for (const list of book.lists) {
      const short = list.name.text;
      const long = longName(book, short);
      const spellings = ownNames.some(({ name }) => name.text === short) ? [long] : [long, short];
      for (const sheet of sheets) {
        sheet.entries = sheet.entries.flatMap((entry) =>
          spellings.includes(entry.target.text)
            ? (problems.attempt(() => settingsFor(list, long, entry)) ?? [])
            : entry,
        );
      }
    }
  }
}
