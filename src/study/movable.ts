// The params that a sensitivity moves, and the formulas that their steps must keep.
import { longName } from '../format/document.js';
import type { Param } from '../language/program.js';
import { textAt } from '../language/syntax.js';
import { nodesIn, nodesWrittenIn } from '../language/walk.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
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
function formulaOf({ values: [value] }: Param, { params }: CompiledScenario): string {
  const read = nodesWrittenIn(value).flatMap((node) => (node.is === 'param' ? node.param.name : []));
  return textAt(value.span).replace(/[\p{L}_][\p{L}\p{N}_.]*/gu, (word) => {
    const meant = read.find((name) => name.endsWith(`.${word}`));
    const found = paramsNamed(params, word);
    return meant && !read.includes(word) && (found.length > 1 || found[0]?.name !== meant) ? meant : word;
  });
}

export function movableParams(compiled: CompiledScenario): MovableParam[] {
  const { program, cohorts } = compiled.checked;
  const columns = bundledColumns(compiled);
  const sheets = cohorts.flatMap(({ common, members, foes }) => [common, ...members, ...foes]);
  const owned = new Set(sheets.flatMap(({ params }) => [...params.keys()].map(({ name }) => name)));
  const declared = new Map(program.params.map((param) => [param.name, param]));
  return compiled.params.flatMap((described): MovableParam[] => {
    const param = declared.get(described.name);
    if (columns.has(described.name)) return [];
    if (!param || described.per) return [described];
    if (described.type === 'formula') return [{ ...described, value: formulaOf(param, compiled) }];
    const differs = nodesIn(param.values).some((node) => node.is === 'param' && owned.has(node.param.name));
    return [differs ? { ...described, formula: formulaOf(param, compiled) } : described];
  });
}
