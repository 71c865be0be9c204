// The params and figures that a study moves from their present values, and the formulas that a move must keep.
import { longName } from '../format/document.js';
import type { SettableFigure } from '../language/check/figures.js';
import type { TypedExpression } from '../language/program.js';
import { textAt } from '../language/syntax.js';
import { nodesIn, nodesWrittenIn } from '../language/walk.js';
import type { CompiledScenario, DescribedParam } from '../model/compiled-scenario.js';
import { describeFigure } from '../model/params.js';
import { paramsNamed } from './params.js';
import type { MovableParam } from './steps.js';

/** A column of a bundled list, such as a monster's actions, holds only what stands in a row's empty cells. */
function bundledColumns({ scenario }: CompiledScenario): Set<string> {
  const columns = scenario.books
    .filter(({ bundled }) => bundled)
    .flatMap((book) =>
      book.lists.flatMap((list) =>
        list.columns.map(({ name }) => longName(book, `${list.name.text}.${name.text}`)),
      ),
    );
  return new Set(columns);
}

/** As a setting must write it: there, a short name may mean another param than it does in the book. */
function formulaOf(value: TypedExpression, { params }: CompiledScenario): string {
  const read = nodesWrittenIn(value).flatMap((node) => (node.is === 'param' ? node.param.name : []));
  return textAt(value.span).replace(/[\p{L}_][\p{L}\p{N}_.]*/gu, (word) => {
    const meant = read.find((name) => name.endsWith(`.${word}`));
    const found = paramsNamed(params, word);
    return meant && !read.includes(word) && (found.length > 1 || found[0]?.name !== meant) ? meant : word;
  });
}

/** Gives a param that a value is worked out from, and that is not the same for everyone or is one of `varied`. */
export function differingFinder(
  { checked }: CompiledScenario,
  varied: string[] = [],
): (values: TypedExpression[]) => string | undefined {
  const sheets = checked.cohorts.flatMap(({ common, members, foes }) => [common, ...members, ...foes]);
  const differing = new Set([
    ...varied,
    ...sheets.flatMap(({ params }) => [...params.keys()].map(({ name }) => name)),
  ]);
  return (values) =>
    nodesIn(values)
      .flatMap((node) => (node.is === 'param' ? node.param.name : []))
      .find((name) => differing.has(name));
}

/** The scenario's params, and these figures besides. */
export function movableParams(compiled: CompiledScenario, unset: SettableFigure[]): MovableParam[] {
  const { program, figures } = compiled.checked;
  const [columns, differingIn] = [bundledColumns(compiled), differingFinder(compiled)];
  const valuesOf = new Map(
    [...program.params, ...figures.set, ...unset].map(({ name, values }) => [name, values]),
  );
  const movable = (described: DescribedParam): MovableParam => {
    const values = valuesOf.get(described.name)!;
    if (described.per) return described;
    if (described.type === 'formula') return { ...described, value: formulaOf(values[0], compiled) };
    return differingIn(values) ? { ...described, formula: formulaOf(values[0], compiled) } : described;
  };
  return [...compiled.params, ...unset.map(describeFigure)]
    .filter(({ name }) => !columns.has(name))
    .map(movable);
}
