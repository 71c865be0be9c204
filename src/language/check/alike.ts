// Cohorts that are written alike but for some plain figures, as those of an `each` or the rows of a spreadsheet often are.
import type { SheetEntry, Value } from '../../format/document.js';
import type { Source, Text } from '../../format/source.js';
import { groupBy } from '../collections.js';
import type { CohortPlan } from '../cohort.js';
import { ONE_FIGURE } from '../inputs.js';
import type { SingleCohort } from './each.js';

export interface AlikeCohorts {
  /** For each, its index among all cohorts, and its text of each figure in which they differ. */
  cohorts: { index: number; figures: string[] }[];
  /** Checks one of them again, with other values in place of those figures. */
  replan(index: number, values: Value[]): CohortPlan;
}

/** No rule can fail in one of these, so it does not matter where it is written. */
const HARMLESS = /^(?:[\p{L}\p{N}_.]+|\d{0,3}d\d{1,4} ?[+-] ?\d{1,4})$/u;

function figureIn(value: Value): string | undefined {
  return value.form === 'one' && !value.code.flaw && ONE_FIGURE.test(value.code.text)
    ? value.code.text
    : undefined;
}

/** The cohort with each of its own and its members' figures changed, in order. */
function mapFigures(cohort: SingleCohort, change: (figure: string, value: Value) => Value): SingleCohort {
  const inSheet = <Sheet extends SheetEntry>(sheet: Sheet): Sheet => ({
    ...sheet,
    entries: sheet.entries.map((entry) => {
      const figure = figureIn(entry.value);
      return figure === undefined ? entry : { ...entry, value: change(figure, entry.value) };
    }),
  });
  return { ...inSheet(cohort), members: cohort.members?.map(inSheet) };
}

export function alikeAmong(
  cohorts: SingleCohort[],
  plan: (cohort: SingleCohort, index: number) => CohortPlan,
): AlikeCohorts[] {
  const sources = new Map<Source, number>();
  const spelling = (key: string, part: unknown): unknown => {
    if (key === 'span' || key === 'about') return undefined;
    const { text, span, flaw } = (part ?? {}) as Partial<Text>;
    if (text === undefined || !span) return part;
    if (!sources.has(span.source)) sources.set(span.source, sources.size);
    return !flaw && (HARMLESS.test(text) || key === 'target')
      ? text
      : [text, sources.get(span.source), span.start];
  };
  const read = cohorts.map((cohort, index) => {
    const figures: string[] = [];
    const blank = mapFigures(cohort, (figure, { span }) => {
      figures.push(figure);
      return { form: 'one', code: { text: figure.replace(/^-?\d+$|[\d.]+/, '0'), span }, span };
    });
    return { index, figures, key: JSON.stringify({ ...blank, name: undefined, each: undefined }, spelling) };
  });
  return groupBy(read, ({ key }) => key).map((group) => {
    const differs = group[0].figures.map((figure, at) => group.some(({ figures }) => figures[at] !== figure));
    return {
      cohorts: group.map(({ index, figures }) => ({
        index,
        figures: figures.filter((_, at) => differs[at]),
      })),
      replan(index, values) {
        let [at, next] = [0, 0];
        return plan(
          mapFigures(cohorts[index], (_, value) => (differs[at++] ? values[next++] : value)),
          index,
        );
      },
    };
  });
}
