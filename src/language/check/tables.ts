// Tables, by ranges or by weights, and the columns that tables and decks have.
import { longName, type Book, type RowsEntry, type TableEntry, type Value } from '../../format/document.js';
import { didYouMean, InputError, refuse, type Problem } from '../../format/problems.js';
import type { Text } from '../../format/source.js';
import { CERTAIN } from '../arithmetic.js';
import { constantOf, reachOf } from '../constants.js';
import { readExpression, readWord } from '../parse/read.js';
import type { Param, Type, TypedExpression } from '../program.js';
import type { RollTable } from '../random.js';
import { constant, isKind, requireType, showValue } from '../types.js';
import { asCode } from './cells.js';
import { firstGap, withoutOverlap } from './coverage.js';
import { checkAmount, checkAs, checkExpression } from './expressions.js';
import { giveUp, Scope, type Checker } from './scope.js';
import { checkParam, type PlacedSetting } from './values.js';

export const NO_WEIGHT = 'No row of this table has a weight above 0.';

function checkRanges(checker: Checker, book: Book, entry: TableEntry, dice: Text): RollTable {
  const roll = checkAs(new Scope(checker, book), readExpression(dice), 'number');
  const rows = withoutOverlap(
    entry.rows.flatMap(({ ranges }, member) => ranges.map((range) => ({ ...range, member }))),
  );
  const [first, last] = [rows[0], rows[rows.length - 1]];
  const [low, high] = reachOf(roll) ?? [first.low, last.high];
  // A roll with a modifier may miss the table only now and then: that is found as it runs.
  const gap =
    firstGap(rows, roll, first.low, last.high) ??
    (roll.is === 'dice' ? firstGap(rows, roll, low, high) : undefined);
  if (gap !== undefined) {
    refuse(
      `The table \`${entry.name.text}\` has no row for ${gap}.`,
      (rows.find((row) => row.low > gap) ?? last).span,
      /^1?d66$/i.test(dice.text)
        ? '`d66` has 66 sides. For two dice read as digits, write `d6 * 10 + d6`.'
        : undefined,
    );
  }
  const isTyped =
    roll.is === 'dice' && roll.dice.count.is === 'constant' && roll.dice.sides.is === 'constant';
  const idle = rows.find((row) => row.low > high || row.high < low);
  if (idle && isTyped)
    checker.problems.error(
      `This row never comes up: \`${dice.text}\` gives ${low} to ${high}.`,
      idle.span,
      "Correct the table's `roll`, or take the row out.",
    );
  return { roll, rows };
}

/** The rows' weights, or the cards' counts. A missing one is 1. */
export function checkShares(
  checker: Checker,
  book: Book,
  { rows, columns, isSpreadsheet }: RowsEntry,
  key: 'weight' | 'count',
): TypedExpression[] {
  const scope = new Scope(checker, book, { inParam: true });
  if (!isSpreadsheet && rows.every(({ share }) => !share)) {
    const others =
      key === 'weight'
        ? /^(weights|chance|odds|frequency|probability|range|roll|d\d+)$/
        : /^(counts|copies|quantity|qty|number|amount)$/;
    const near = columns.find(({ name }) => others.test(name.text) || didYouMean(name.text, [key]));
    const hint = /^(range|roll|d\d+)$/.test(near?.name.text ?? '')
      ? 'For rolls, call the column `range`, and give the table a `roll`.'
      : `If that is what \`${near?.name.text}\` holds, call it \`${key}\`.`;
    if (near)
      checker.problems.error(
        `There is no column \`${key}\`, so each would have a ${key} of 1.`,
        near.name.span,
        `${hint} If that is as you mean it, give one of them \`${key}: 1\`.`,
      );
  }
  const shares = checker.problems.attemptEach(rows, ({ name, share }) => {
    if (!share) return constant('number', 1, name.span);
    const amount = checkAmount(scope, readExpression(share));
    if ((constantOf(amount) ?? 0) < 0) refuse(`A ${key} cannot be below 0.`, share.span);
    return amount;
  });
  return shares.length === rows.length ? shares : giveUp();
}

function checkWeights(checker: Checker, book: Book, entry: TableEntry): RollTable {
  const weights = checkShares(checker, book, entry, 'weight');
  const type = weights.some((weight) => weight.type === 'percentage') ? 'percentage' : 'number';
  for (const [index, weight] of weights.entries()) {
    if (weight.type !== type && !entry.rows[index].share)
      refuse('The other weights are percentages, so this row needs one too.', weight.span);
    requireType(weight, type);
  }
  const total = weights.reduce((sum, weight) => sum + (constantOf(weight) ?? NaN), 0);
  if (total === 0) refuse(NO_WEIGHT, entry.name.span);
  if (type === 'percentage' && Math.abs(total - CERTAIN) > CERTAIN / 100) {
    const message = `These weights come to ${showValue(type, total)}, so they cannot be the chances of the rows.`;
    checker.problems.error(
      message,
      entry.name.span,
      'Make them come to 100%: one row can take the rest, as in `100% - storm_odds`. For shares of their total, write plain numbers.',
    );
  }
  return { weights };
}

export function checkTable(checker: Checker, book: Book, entry: TableEntry): RollTable {
  return {
    ...(entry.roll ? checkRanges(checker, book, entry, entry.roll) : checkWeights(checker, book, entry)),
    unrollable: entry.unrollable,
    assumed: entry.assumed ? longName(book, entry.name.text) : undefined,
  };
}

/** The type that most cells of a spreadsheet's column have, and the errors of the others, by their place. */
function siftCells(
  scope: Scope,
  cells: (Text | undefined)[],
): { type: Type; errors: Map<number, Problem[]> } {
  const errors = new Map<number, Problem[]>();
  const attempt = <T>(index: number, check: () => T): T | undefined => {
    try {
      return check();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return void errors.set(index, error.problems);
    }
  };
  const values = cells.map(
    (cell, index) => cell && attempt(index, () => checkExpression(scope, readExpression(cell))),
  );
  const counts = new Map<Type, number>();
  for (const value of values) if (value) counts.set(value.type, (counts.get(value.type) ?? 0) + 1);
  const [type] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? ['number'];
  for (const [index, value] of values.entries())
    if (value && value.type !== type)
      attempt(index, () => checkAs(scope, readExpression(cells[index]!), type));
  return { type, errors };
}

/** A column is a param with a value for each row. */
export function checkColumn(
  checker: Checker,
  book: Book,
  table: RowsEntry,
  column: RowsEntry['columns'][number],
  declared: Pick<Param, 'name' | 'differs'>,
  settings: PlacedSetting[],
): Param {
  const { span } = column.name;
  const scope = new Scope(checker, book, { inParam: true });
  const cells = column.cells.map((cell) => cell && asCode(scope, cell));
  const { type, errors } = table.isSpreadsheet
    ? siftCells(scope, cells)
    : {
        type: checkExpression(scope, readExpression(cells.find(Boolean)!)).type,
        errors: new Map<number, Problem[]>(),
      };
  // With no good cell the column has no type, and its use would draw false errors.
  if (cells.every((cell, index) => !cell || errors.has(index)))
    throw new InputError([...errors.values()].flat());
  const standIn = isKind(type)
    ? cells.find((cell, index) => cell && !errors.has(index))!.text
    : showValue(type, 0);
  const items = cells.map((cell, index): Value => {
    const row = table.rows[index].name;
    if (!cell && isKind(type)) {
      const message = `\`${row.text}\` has no \`${declared.name}\`, which must be a member of \`${type.name}\`.`;
      if (!table.isSpreadsheet) refuse(message, row.span);
      errors.set(index, [{ severity: 'error', message, span: row.span }]);
    }
    const code = cell && !errors.has(index) ? cell : { text: standIn, span: row.span };
    return { form: 'one', code, span: code.span };
  });
  const entry = {
    name: table.name,
    per: [table.name],
    value: { form: 'list' as const, items, span },
    assumed: false,
  };
  const { members } = checker.names.requireKind(book, readWord(table.name));
  const badCells =
    errors.size > 0 ? new Map([...errors].map(([index, problems]) => [members[index], problems])) : undefined;
  const described = { ...declared, book: book.name, span, assumed: false, badCells };
  return checkParam(checker, book, described, entry, settings);
}
